/** What is wrong with a rubric, and where: a path such as ["fields", 2, "options", 0, "value"]. */
export interface Problem {
  path: (string | number)[];
  message: string;
}

/** Takes a problem at a path below some place in the rubric. */
export type Report = (message: string, ...path: Problem["path"]) => void;

export function below(report: Report, ...place: Problem["path"]): Report {
  return (message, ...path) => report(message, ...place, ...path);
}

export function checkText(report: Report, text: string | undefined, max: number, ifBlank?: string): void {
  if (text === undefined) return;
  if (ifBlank && !text.trim()) report(ifBlank);
  if (text.length > max) report(`Use at most ${max.toLocaleString("en")} characters.`);
}

export function checkCount(report: Report, list: unknown[] | undefined, max: number, what: string): void {
  if (list && list.length > max) report(`There can be at most ${max} ${what}.`);
}

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;

/** The place as a file's author would look for it, such as `fields[2].options[0].value (the field “role”)`. */
export function placeOf(given: unknown, path: Problem["path"]): string {
  const place = path.map((part) => (typeof part === "number" ? `[${part}]` : `.${part}`)).join("");
  const fields = path[0] === "fields" && isRecord(given) && Array.isArray(given.fields) ? given.fields : [];
  const field: unknown = fields[Number(path[1])];
  const key = isRecord(field) && typeof field.key === "string" ? field.key.slice(0, 40) : "";
  return (place.slice(1) || "The top level") + (key && ` (the field “${key}”)`);
}

import { ZodError } from "zod";

/** Input that cannot be read, with a message for the person who sent it. */
export class FormatError extends Error {
  override name = "FormatError";
}

/** One line that names what is wrong with the input. */
export function causeOf(error: unknown): string {
  if (!(error instanceof ZodError)) return error instanceof Error ? error.message : String(error);
  const shown = error.issues
    .slice(0, 3)
    .map(({ path, message }) => (path.length > 0 ? `${clip(path.join("."))}: ${message}` : message));
  const more = error.issues.length - shown.length;
  return shown.join("; ") + (more > 0 ? `; and ${more} more.` : ".");
}

export function clip(text: string, length = 120): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}

import { asList, asObject, isObject, type JsonObject, unwrapJson } from "../../json";
import type { Neighbours } from "../../sources/neighbours";

/** More files than one turn's folder ever holds. */
const REACH = 40;

const pathOf = (turn: number, file: number, name: string): string =>
  `turn_${String(turn).padStart(3, "0")}/${String(file).padStart(4, "0")}_${name}`;

/** Files are numbered through the whole run, so a turn's own lie just past those of the turn before. */
function candidates(turn: number, from: number, names: string[]): string[] {
  return Array.from({ length: REACH }, (_, offset) =>
    names.map((name) => pathOf(turn, from + offset, name)),
  ).flat();
}

const isOutput = ({ type }: JsonObject): boolean => typeof type === "string" && type.endsWith("_call_output");

/** The items of a run, from the files that it wrote as it went. Each turn ends with a reply or an action's result. */
export async function rebuildItems(files: Neighbours): Promise<{ items: JsonObject[]; warnings: string[] }> {
  const items: JsonObject[] = [];
  const warnings: string[] = [];
  const waiting = new Set<unknown>();
  const gaps: number[] = [];
  let next = 0;
  for (let turn = 0; gaps.length < 3; turn++) {
    const path = await files.firstExisting(
      candidates(turn, next, ["agent_response.json", "computer_call_result.json"]),
    );
    const record = path === undefined ? undefined : unwrapJson(await files.text(path));
    if (path === undefined) gaps.push(turn);
    else if (!isObject(record)) warnings.push(`${path} could not be read, so the run is incomplete.`);
    if (path === undefined) continue;
    for (const gap of gaps.splice(0)) warnings.push(`Turn ${gap} has no files, so the run is incomplete.`);

    const { kwargs, response, result } = asObject(record);
    const screenshot = result
      ? await files.firstExisting(candidates(turn, next, ["screenshot_after.png"]))
      : undefined;
    next = parseInt(path.slice(path.indexOf("/") + 1), 10) + 1;
    // A function's output has no file of its own, and shows only in the next request.
    const sent = asList(asObject(kwargs).messages).map(asObject).filter(isOutput);
    for (const output of sent) if (waiting.delete(output.call_id)) items.push(output);
    for (const item of [...asList(asObject(response).output), ...asList(result)].map(asObject)) {
      if (isOutput(item)) waiting.delete(item.call_id);
      else if (item.call_id) waiting.add(item.call_id);
      const shown = screenshot && item.type === "computer_call_output";
      items.push(shown ? { ...item, output: { ...asObject(item.output), image_url: screenshot } } : item);
    }
  }
  return { items, warnings };
}

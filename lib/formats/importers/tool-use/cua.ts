import { readRun } from "../../chat/read-run";
import { readItems, toItems } from "../../chat/responses-items";
import { FormatError } from "../../errors";
import { asList, asObject, asText, isObject, type JsonObject } from "../../json";
import type { Neighbours } from "../../sources/neighbours";
import type { Draft, Importer, Surroundings } from "../importer";
import { rebuildItems } from "./cua-turns";

const isRun = (record: JsonObject): boolean => "trajectory_id" in record && isObject(record.kwargs);

function isTurnFile({
  created_at,
  timestamp,
  model,
  kwargs,
  response,
  item,
  result,
  ...others
}: JsonObject): boolean {
  const fits = asObject(item).type === "computer_call" ? Array.isArray(result) : "model" in asObject(kwargs);
  return fits && Object.keys(others).length === 0;
}

/** A turn's files are read through the run's `metadata.json`. Without one, only the first of them says so. */
async function passOver(files: Neighbours): Promise<Draft[]> {
  const isLater = files.folders.length > 0 && /^(?!0000)\d+_/.test(files.name);
  if (isLater || (await files.firstExisting(["../metadata.json"]))) return [];
  throw new FormatError("This is no cua run. Import the run's whole folder, with its metadata.json.");
}

/** With `screenshot_dir` set, an output names a file on its author's disk, of which the turns hold a copy. */
async function withScreenshots(items: unknown[], files: Neighbours): Promise<unknown[]> {
  const isElsewhere = (item: unknown): boolean =>
    /^(?!data:)./.test(asText(asObject(asObject(item).output).image_url) ?? "");
  if (!items.some(isElsewhere)) return items;
  const copies = (await rebuildItems(files)).items.filter(({ type }) => type === "computer_call_output");
  const byCall = new Map(copies.map((copy) => [copy.call_id, copy]));
  return items.map((item) => (isElsewhere(item) && byCall.get(asObject(item).call_id)) || item);
}

async function parse(record: JsonObject, { files }: Surroundings): Promise<Draft | Draft[]> {
  if (!isRun(record)) return passOver(files);
  const { new_items, kwargs, ...metadata } = record;
  const { messages, model, ...settings } = asObject(kwargs);
  const { items, warnings } = Array.isArray(new_items)
    ? { items: await withScreenshots(asList(new_items), files), warnings: new Array<string>() }
    : await rebuildItems(files);
  if (!Array.isArray(new_items)) {
    warnings.push(
      items.length > 0
        ? "The run was interrupted, and was rebuilt from its turn folders."
        : "The run was interrupted, and no turn folders were found beside metadata.json.",
    );
  }
  const draft = readRun(readItems([...toItems(messages), ...items]), {
    idHint: asText(record.trajectory_id) ?? "cua",
    model,
    metadata: { ...metadata, kwargs: settings },
  });
  return { ...draft, warnings: [...warnings, ...(draft.warnings ?? [])] };
}

export const cua: Importer = {
  id: "cua-computer-call",
  title: "cua",
  record: { detect: (record) => isRun(record) || isTurnFile(record), parse },
};

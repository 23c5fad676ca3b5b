import { isDeepStrictEqual } from "node:util";
import type { Edit } from "@/lib/contracts/passes";
import type { Evidence } from "@/lib/domain/cells/cell";
import { scopeOf } from "@/lib/domain/cells/path";
import type { Db } from "../db/client";
import { invalidCells } from "../http/problem";
import type { StoredMark } from "../passes/marks";
import type { OwnPass } from "../passes/own-pass";
import { loadRework } from "../review/rows";
import { readProbes } from "./stored";

const has = (list: Evidence[] | undefined, item: Evidence): boolean =>
  list?.some((each) => isDeepStrictEqual(each, item)) ?? false;

/**
 * Refuses a probe that this pass did not run, bar the reviewer's on a disputed cell, which comes with their answer.
 * It reads nothing unless an edit adds a probe.
 */
export async function verifyProbes(
  tx: Db,
  own: OwnPass,
  edits: Edit[],
  marks: Map<string, StoredMark>,
): Promise<void> {
  const added = edits.flatMap(({ path, evidence }) =>
    (evidence ?? [])
      .filter((item) => item.kind === "probe" && !has(marks.get(path)?.content.evidence, item))
      .map((item) => ({ path, item })),
  );
  if (added.length === 0) return;
  const ran = await readProbes(tx, own);
  const disputes = (await loadRework(tx, own.task, own.pass))?.disputes;
  const refused = added.flatMap(({ path, item }) => {
    if (scopeOf(path) === "goal")
      return { path, message: "A probe is about one run, and a goal's answers hold for all of its runs." };
    const theirs = disputes?.find((row) => row.path === path)?.reviewer?.evidence;
    if (has(ran, item) || has(theirs, item)) return [];
    return { path, message: "Its evidence has a probe that this pass did not run." };
  });
  if (refused.length > 0) throw invalidCells("Nothing was saved.", refused);
}

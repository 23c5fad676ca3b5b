import type { Edit } from "@/lib/contracts/passes";
import type { Mark } from "@/lib/domain/cells/cell";
import { sameValue } from "@/lib/domain/cells/values";
import type { QueuedEdit } from "./entries";
import type { Change } from "./types";

export const BLANK: Mark = { value: null };

export function applyChange(mark: Mark, change: Omit<Change, "path">): Mark {
  const { value = mark.value, note = mark.note, evidence = mark.evidence } = change;
  // The flag tells how the value was set, so it lasts as long as the value does.
  const bulk = change.value === undefined ? mark.bulk : change.bulk;
  return {
    value,
    ...(note && { note }),
    ...(evidence?.length && { evidence }),
    ...(bulk && value !== null && { bulk }),
  };
}

/** The change that turns any mark into this one. */
export function changeTo(path: string, { value, note, evidence, bulk }: Mark): Change {
  return { path, value, note: note ?? null, evidence: evidence ?? null, bulk };
}

export const toEdit = ({ id, path, mark, base, at }: QueuedEdit): Edit => ({
  id,
  base,
  at,
  ...changeTo(path, mark),
});

export function sameMark(a: Mark, b: Mark): boolean {
  return (
    sameValue(a.value, b.value) &&
    (a.note ?? "") === (b.note ?? "") &&
    !a.bulk === !b.bulk &&
    JSON.stringify(a.evidence ?? []) === JSON.stringify(b.evidence ?? [])
  );
}

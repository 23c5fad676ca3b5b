import type { Mark } from "@/lib/domain/cells/cell";
import { accepts, questionAt, type Sheet } from "@/lib/domain/cells/sheet";
import type { Db } from "../db/client";
import { overwriteMarks, readStoredMarks } from "../passes/marks";

/** A pass's marks are the draft that its owner starts from. Its submissions are revisions, which stay as they were. */
export async function refitMarks(tx: Db, passId: string, before: Sheet, after: Sheet): Promise<void> {
  const gone: string[] = [];
  const cleared: Record<string, Mark> = {};
  for (const { path, content } of await readStoredMarks(tx, passId)) {
    const { value, bulk, ...remarks } = content;
    const field = questionAt(after, path)?.field;
    // A 3 that was a count is not a 3 on a scale.
    const sameType = field?.type === questionAt(before, path)?.field.type;
    if (!field) gone.push(path);
    else if (value !== null && !(sameType && accepts(after, field, value)))
      cleared[path] = { ...remarks, value: null };
  }
  if (gone.length > 0)
    await tx.$executeRaw`DELETE FROM "Mark" WHERE "passId" = ${passId} AND path = ANY(${gone}::text[])`;
  if (Object.keys(cleared).length > 0) await overwriteMarks(tx, passId, cleared);
}

import { withProbesImported } from "@/lib/domain/probes/imported";
import type { Db } from "../db/client";
import { insertRows } from "./insert-rows";
import type { Plan } from "./plan-batch";
import type { ImportRow } from "./record";

const NAME = "Imported labels";

/** Also of the sets that a later import may make. */
export const isLabelSetName = (name: string): boolean => name === NAME || name.startsWith(`${NAME} (`);

/** A signal keeps one source, so labels in a second format get a signal of their own. */
async function signalFor(tx: Db, projectId: string, source: string): Promise<string> {
  const named = (name: string): Promise<{ id: string; source: string }> =>
    tx.signal.upsert({
      where: { projectId_name: { projectId, name } },
      create: { projectId, name, source },
      update: {},
    });
  const first = await named(NAME);
  return first.source === source ? first.id : (await named(`${NAME} (${source})`)).id;
}

/** A run keeps the labels that it came with first. */
export async function writeLabels(
  tx: Db,
  { id: importId, projectId }: ImportRow,
  labelled: Plan["labelled"],
): Promise<void> {
  for (const format of new Set(labelled.map(({ run }) => run.trajectory.format))) {
    const signalId = await signalFor(tx, projectId, format);
    const records = labelled
      .filter(({ run }) => run.trajectory.format === format)
      .map(({ trajectoryId, run: { labels: cells, assistedBy } }) => ({
        signalId,
        trajectoryId,
        importId,
        cells: cells && withProbesImported(cells),
        body: assistedBy ? JSON.stringify({ assistedBy }) : null,
      }));
    await insertRows(tx, "SignalRecord", records, "skip");
  }
}

export async function removeEmptySignals(tx: Db, projectId: string): Promise<void> {
  await tx.signal.deleteMany({ where: { projectId, kind: "labels", records: { none: {} } } });
}

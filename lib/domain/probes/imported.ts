import type { Cells } from "../cells/cell";

/** A file can claim any probe, so its probes say where they came from, in gold and in exports too. */
export function withProbesImported(cells: Cells): Cells {
  const entries = Object.entries(cells).map(([path, cell]) => {
    const evidence = cell.evidence?.map((item) =>
      item.kind === "probe" ? { ...item, imported: true } : item,
    );
    return [path, evidence ? { ...cell, evidence } : cell];
  });
  return Object.fromEntries(entries) as Cells;
}

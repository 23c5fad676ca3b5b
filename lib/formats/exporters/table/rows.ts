import { parsePath } from "@/lib/domain/cells/path";
import type { GoldRun } from "../exporter";
import type { Column, Datum } from "./column";

function contestedByStep({ provenance }: GoldRun): Map<number, string[]> {
  const byStep = new Map<number, string[]>();
  for (const path of provenance.contested) {
    const cell = parsePath(path);
    if (cell?.scope === "step") byStep.set(cell.step, [...(byStep.get(cell.step) ?? []), path]);
  }
  return byStep;
}

function* rowsOf(run: GoldRun, columns: Column[]): Generator<Datum[]> {
  const shared = columns.map((column) => ("ofRun" in column ? column.ofRun(run) : null) ?? null);
  const contested = contestedByStep(run);
  // Its goal and run cells would otherwise be lost.
  if (run.trajectory.steps.length === 0) yield shared;
  for (const [index, step] of run.trajectory.steps.entries()) {
    const at = { run, index, step, contested: contested.get(index) ?? [] };
    yield columns.map((column, place) => ("ofStep" in column ? column.ofStep(at) : shared[place]) ?? null);
  }
}

/** One row a step. */
export async function* stepRows(runs: AsyncIterable<GoldRun>, columns: Column[]): AsyncGenerator<Datum[]> {
  for await (const run of runs) yield* rowsOf(run, columns);
}

import type { BoardRow } from "@/lib/contracts/leaderboard";
import { probeGain } from "@/lib/domain/signals/cost";
import { type Board, type Entry, lineUp } from "./board";

/** A version has one budget, so any one record tells. */
const probes = ({ answers }: Entry): boolean => Boolean(answers.values().next().value?.cost?.probeBudget);

/** A probing version against the same judge's nearest one without probes. Of two as near, the older. */
export function againstPlain(board: Board, entry: Entry): BoardRow["withoutProbes"] {
  if (entry.unscored || !probes(entry)) return undefined;
  const versions = board.entries.filter(({ signal }) => signal.family === entry.signal.family).toReversed();
  const distance = (other: Entry): number => Math.abs(versions.indexOf(other) - versions.indexOf(entry));
  const [plain] = versions
    .filter((other) => !other.unscored && !probes(other))
    .sort((a, b) => distance(a) - distance(b));
  if (!plain) return undefined;
  const { runs, predicted } = lineUp(board, [entry, plain]);
  return { id: plain.signal.id, name: plain.signal.name, ...probeGain(runs, ...predicted) };
}

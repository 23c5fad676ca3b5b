import type { BoardRow } from "@/lib/contracts/leaderboard";
import { largestFirst } from "@/lib/domain/agents/selection";
import { meanCost } from "@/lib/domain/signals/cost";
import { LABELS } from "@/lib/domain/signals/figures";
import type { Scorecard } from "@/lib/domain/signals/report";
import { baselineOf, scoreSignal } from "@/lib/domain/signals/scorecard";
import { sharedErrors } from "@/lib/domain/signals/shared-errors";
import { sum } from "@/lib/domain/sums";
import { policyNamer } from "../agents/policy-names";
import { db } from "../db/client";
import type { Handler } from "../http/handler";
import { giveWay } from "../jobs/give-way";
import { heldBackCounts } from "../judges/held-back";
import { familyOf } from "../signals/load-scored";
import { againstPlain } from "./against-plain";
import { predictorsOf } from "../signals/predictors";
import { lineUp, MOST_POLICIES, openBoard, panelOf } from "./board";
import { humanAgreement } from "./human-agreement";

/** Always +1 is right on the matrix's +1 row, which holds the very steps that the signal was scored on. */
function beatsBaseline({ stepAccuracy: { value, count }, confusion }: Scorecard): boolean | null {
  if (value === null || count === undefined) return null;
  return count > sum(confusion[LABELS.indexOf(1)]!);
}

export const getLeaderboard: Handler<"GET /projects/{slug}/leaderboard"> = async (
  actor,
  { slug, ...filter },
) => {
  const board = await openBoard(actor, slug, filter);
  const { project, pending, withheld } = board.gold;

  const { byJudge } = await heldBackCounts(project.id);
  const signals: BoardRow[] = [];
  for (const entry of board.entries) {
    const { signal, helped, unscored } = entry;
    // Labels that came with an import are a judge only where other gold can test them.
    if (unscored && signal.kind === "labels") continue;
    const { runs, predicted } = lineUp(board, [entry]);
    const card = unscored ? null : scoreSignal(runs, predicted[0]);
    const heldBack = signal.kind === "judge" ? (byJudge.get(familyOf(signal)) ?? 0) : undefined;
    signals.push({
      ...signal,
      helped,
      heldBack,
      unscored,
      card,
      beatsBaseline: card && beatsBaseline(card),
      cost: meanCost(predicted[0]),
      withoutProbes: againstPlain(board, entry),
    });
    await giveWay();
  }

  const panel = lineUp(board, panelOf(board));
  const policies = largestFirst(board.gold.runs).slice(0, MOST_POLICIES);
  const nameOf = await policyNamer(
    project.id,
    policies.map(([, own]) => own[0]!),
  );
  return {
    signals,
    older: (await db().signal.count({ where: predictorsOf(project.id) })) - board.entries.length,
    runs: board.runs.length,
    baseline: baselineOf(board.runs),
    humans: await humanAgreement(actor, slug, board.runs),
    shared: sharedErrors(panel.runs, panel.predicted),
    policies: policies.map(([id, own]) => ({ ...nameOf(own[0]!), id, runs: own.length })),
    pending,
    withheld,
  };
};

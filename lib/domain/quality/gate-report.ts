import { ClusterSums } from "../agreement/clustered";
import type { Settings } from "../project/settings";
import { tolerancesOf } from "./draw-review";
import type { ReviewFacts } from "./facts";
import type { GateReport } from "./schema";
import { counts, type View } from "./view";
import { eachGoal, type Work } from "./work";

const THRESHOLDS = [0, 2, 5, 10, 15, 20, 25, 35, 50];
const NO_VERDICT = "No reviewer has given a verdict yet.";

export interface GateSetting {
  threshold: number;
  tolerance: number;
  concessions: boolean;
}

export function wouldSendBack(
  review: ReviewFacts,
  { threshold, tolerance, concessions }: GateSetting,
): boolean {
  const needed = concessions ? review.gate : review.strictGate;
  return (needed[tolerance] ?? needed[0]!) > Math.round(threshold * 100);
}

/** First comparisons, put through the gate again under other settings. */
export function* gateReport(view: View, { gatePercent }: Settings): Work<GateReport> {
  const thresholds = [...new Set([...THRESHOLDS, gatePercent])].sort((a, b) => a - b);
  const versions = view.versions.filter(({ number }) => !view.rubric || number === view.rubric);
  const tolerances = [...new Set([0, ...versions.flatMap(({ rubric }) => tolerancesOf(rubric))])];
  const settings = tolerances.flatMap((tolerance) =>
    [true, false].flatMap((concessions) =>
      thresholds.map((threshold) => ({ threshold, tolerance, concessions })),
    ),
  );
  const sums = settings.map(() => new ClusterSums());
  const actual = new ClusterSums();

  yield* eachGoal(view.goals, (tasks, goal) => {
    for (const task of tasks) {
      const { review } = task;
      if (!review || !counts(view, task, review.at)) continue;
      actual.add(goal, Number(!review.approved), 1);
      for (let index = 0; index < settings.length; index++)
        sums[index]!.add(goal, Number(wouldSendBack(review, settings[index]!)), 1);
    }
  });
  return {
    actual: actual.share(NO_VERDICT),
    settings: settings.map((setting, index) => ({ ...setting, sentBack: sums[index]!.share(NO_VERDICT) })),
  };
}

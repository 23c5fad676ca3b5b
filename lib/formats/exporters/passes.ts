import type { Trajectory } from "@/lib/domain/trajectory/schema";
import type { Exporter } from "./exporter";
import { runLine } from "./run-line";

/** A task with a submission, gold or not. */
export interface WorkedRun {
  /** With the goal as it stands. */
  trajectory: Trajectory;
  /** Its state, passes, gold revisions, signals and events. People are named as in `GoldRun`. */
  history: object;
}

export const passes: Exporter<WorkedRun> = {
  id: "passes",
  title: "Passes and history",
  description: "Everyone's submissions, with concessions, verdicts and events. Gold or not.",
  hasImages: true,
  extension: "jsonl",
  mediaType: "application/x-ndjson",
  async *write(runs, context) {
    for await (const { trajectory, history } of runs) yield* runLine(trajectory, { history }, context);
  },
};

import { type ImportNotice, type ImportSummary, LISTED_NOTICES } from "@/lib/contracts/imports";
import { clip } from "@/lib/formats/errors";
import { storable } from "../db/text";
import type { KnownGoals } from "./known-goals";
import { isSameRun, type KnownRuns, lacksGoal } from "./known-runs";
import type { PreparedRun } from "./prepare-run";
import type { Batch } from "./read-batches";

export interface Plan {
  added: { run: PreparedRun; goalVersionId: string; state: "queued" | "needs_goal" }[];
  /** Runs that came without a goal before, and with it now. */
  goalFound: { trajectoryId: string; contentHash: string; goalVersionId: string }[];
  labelled: { trajectoryId: string; run: PreparedRun }[];
  notices: (ImportNotice & { trajectoryId: string | null })[];
  summary: ImportSummary;
}

const COUNTERS = { problem: "problems", warning: "warnings", skipped: "skipped" } as const;

/** Decides each item in turn, so the result is the same wherever the batches divide. */
export function planBatch({ items }: Batch, before: ImportSummary, runs: KnownRuns, goals: KnownGoals): Plan {
  const summary = structuredClone(before);
  const plan: Plan = { added: [], goalFound: [], labelled: [], notices: [], summary };

  function notify({ kind, file, line, cause }: ImportNotice, trajectoryId: string | null = null): void {
    if (++summary[COUNTERS[kind]] > LISTED_NOTICES) return;
    plan.notices.push({ kind, file: storable(file), line, cause: storable(clip(cause, 2000)), trajectoryId });
  }

  function decide(run: PreparedRun): void {
    const { trajectory, line } = run;
    summary.formats[trajectory.format] = (summary.formats[trajectory.format] ?? 0) + 1;

    const known = runs.find(run);
    const say = (kind: ImportNotice["kind"], cause: string): void =>
      notify({ kind, file: trajectory.sourceFile, line, cause }, (known ?? trajectory).id);
    // An id made from the content can match only the same content, wherever its images came from.
    if (known && run.ownId && !isSameRun(known, trajectory)) {
      const id = clip(trajectory.externalId);
      return say(
        "problem",
        `The project already has a run "${id}" with other content. Give this one another id.`,
      );
    }
    if (!known || (lacksGoal(known) && !lacksGoal(trajectory))) {
      const goal = goals.place(run.goal);
      if ("problem" in goal) return say("problem", goal.problem);
      for (const warning of [...run.warnings, ...goal.warnings]) say("warning", warning);
      if (known) {
        const { contentHash } = trajectory;
        plan.goalFound.push({ trajectoryId: known.id, contentHash, goalVersionId: goal.versionId });
        runs.giveGoal(known, contentHash);
      } else {
        plan.added.push({
          run,
          goalVersionId: goal.versionId,
          state: goal.hasText ? "queued" : "needs_goal",
        });
        runs.add(trajectory);
        summary.steps += trajectory.stepCount;
        if (!goal.hasText) summary.needsGoal++;
      }
    }
    summary[known ? "duplicates" : "added"]++;
    if (!run.labels) return;
    summary.labelled++;
    plan.labelled.push({ trajectoryId: (known ?? trajectory).id, run });
  }

  for (const item of items) {
    if (item.kind === "run") decide(item);
    else notify(item);
  }
  return plan;
}

import type { Comparison } from "@/lib/contracts/passes";
import { isOver, judgeAudit, passesGate } from "@/lib/domain/review/gate";
import type { Share, Tally } from "@/lib/domain/review/schema";
import { count, number } from "@/lib/domain/wording";

export interface Outlook {
  decision: Comparison["decision"];
  /** The task is, or stays, gold. */
  passes: boolean;
  /** The name of the button that sends the verdict. */
  action: string;
  /** The first says what decides. */
  sentences: string[];
}

const FAILURES = {
  rework: { action: "Send back for rework", effect: "this goes back for rework" },
  adjudication: { action: "Send to adjudication", effect: "this goes to a lead for adjudication" },
};

/** With as many decimals as it takes for a share that is over the limit to read as over. */
function percentOf(share: Share, limit: number): number {
  const exact = (100 * share.differing) / share.compared;
  const over = isOver(share, limit);
  return (
    [1, 2, 3, 4, 5].map((digits) => Number(exact.toFixed(digits))).find((shown) => shown > limit === over) ??
    exact
  );
}

function shareWords(share: Share, noun: string, limit: number): string {
  const side = isOver(share, limit) ? "over" : "within";
  return `${number(share.differing)} of ${count(share.compared, noun)} ${share.compared === 1 ? "differs" : "differ"}, ${percentOf(share, limit)}%: ${side} ${limit}%`;
}

function taskWords({ differing }: Share): string {
  return `${count(differing, "answer")} beyond the steps ${differing === 1 ? "differs" : "differ"}: any one is too many`;
}

function sentencesOf(findings: string[], effect: string): string[] {
  const [first = "Nothing is disputed", ...rest] = findings;
  return [`${first}, so ${effect}.`, ...rest.map((finding) => `${finding}.`)];
}

export function reviewOutlook(counts: Tally, limit: number, onFailure: Comparison["onFailure"]): Outlook {
  const { labels, steps, task } = counts;
  const findings = [
    {
      shown: labels.differing > 0,
      fails: isOver(labels, limit),
      text: shareWords(labels, "step label", limit),
    },
    {
      shown: steps.differing > labels.differing,
      fails: isOver(steps, limit),
      text: shareWords(steps, "step answer", limit),
    },
    { shown: task.differing > 0, fails: true, text: taskWords(task) },
  ]
    .filter(({ shown }) => shown)
    .sort((a, b) => Number(b.fails) - Number(a.fails))
    .map(({ text }) => text);
  const passes = passesGate(counts, limit);
  const { action, effect } = passes ? { action: "Approve", effect: "this is approved" } : FAILURES[onFailure];
  return {
    decision: passes ? "approved" : onFailure,
    passes,
    action,
    sentences: sentencesOf(findings, effect),
  };
}

export function auditOutlook(counts: Tally, limit: number): Outlook {
  const { steps, task } = counts;
  const { decision, adjudicate } = judgeAudit(counts, limit);
  const all = { differing: steps.differing + task.differing, compared: steps.compared + task.compared };
  const sentences = sentencesOf(
    all.differing > 0 ? [shareWords(all, "answer", limit)] : [],
    `the audit ${decision}s with the gold`,
  );
  if (!adjudicate)
    return {
      decision,
      passes: true,
      action: "Confirm the gold",
      sentences: [...sentences, "The task stays gold."],
    };
  const cause = decision === "agree" ? `${taskWords(task)}, so the` : "The";
  return {
    decision,
    passes: false,
    action: FAILURES.adjudication.action,
    sentences: [...sentences, `${cause} task leaves gold until a lead has ruled on it.`],
  };
}

export function practiceOutlook({ steps, task }: Tally): Outlook {
  const [differing, compared] = [steps.differing + task.differing, steps.compared + task.compared];
  return {
    decision: differing > 0 ? "disagree" : "agree",
    passes: differing === 0,
    action: "Next task",
    sentences: [
      `${number(compared - differing)} of your ${count(compared, "answer")} ${compared - differing === 1 ? "matches" : "match"} the trusted ones.`,
      differing > 0 ? "Go through the differences. Practice is not scored." : "Practice is not scored.",
    ],
  };
}

export const DECISIONS: Record<Comparison["decision"], string> = {
  approved: "Approved",
  rework: "Sent back for rework",
  adjudication: "Sent to adjudication",
  agree: "The audit agreed with the gold",
  disagree: "The audit disagreed with the gold",
};

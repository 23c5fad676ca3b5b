import type { ReactNode } from "react";
import { Said } from "@/components/comparison/answer";
import { tokensOf } from "@/components/leaderboard/wording";
import { ProbeAnswer } from "@/components/probes/probe-answer";
import { Notice } from "@/components/ui/notice";
import { Section } from "./label-sections";
import type { Source } from "./sources";

/** Scores are shown for this many steps either side of the one in view. */
const REACH = 12;

const short = (value: number | null | undefined): string =>
  value == null ? "none" : value.toLocaleString("en", { maximumSignificantDigits: 3 });

interface SignalSectionsProps {
  signal: NonNullable<Source["signal"]>;
  step: number;
  onStep(step: number): void;
}

function Spent({ signal: { cost, probes = [] } }: Pick<SignalSectionsProps, "signal">): ReactNode {
  if (!cost?.tokens) return null;
  const tokens = `${tokensOf(cost)} tokens`;
  if (cost.probeBudget === 0)
    return <p className="border-b px-3 py-2 text-xs text-muted">It cost {tokens}.</p>;
  return (
    <Section title="Probes" detail={`${cost.probes} of ${cost.probeBudget} allowed · ${tokens} in all`}>
      <div className="space-y-2">
        {probes.map((probe, position) => (
          <ProbeAnswer key={position} probe={probe} />
        ))}
      </div>
    </Section>
  );
}

/** What a signal says that is no answer to the rubric: its scores and reasoning, or why it has none. */
export function SignalSections({ signal, step, onStep }: SignalSectionsProps): ReactNode {
  const { failure, scores, entropy, reasons, reasoning } = signal;
  if (failure !== undefined)
    return (
      <>
        <div className="border-b p-3">
          <Notice tone="warn" title="The prediction is missing">
            <p className="whitespace-pre-wrap">{failure}</p>
            <p className="mt-1">Its steps count as wrong on the leaderboard.</p>
          </Notice>
        </div>
        <Spent signal={signal} />
      </>
    );
  const from = Math.max(0, step - REACH);
  return (
    <>
      {(scores || entropy || reasons?.[step]) && (
        <Section
          title={scores ? "Scores" : "Signal"}
          detail={`Step ${step + 1}${scores ? `: ${short(scores[step])}` : ""}`}
        >
          <div className="space-y-1.5">
            {scores && (
              <div className="flex flex-wrap gap-1">
                {scores.slice(from, step + REACH + 1).map((score, offset) => (
                  <button
                    key={from + offset}
                    type="button"
                    aria-label={`Step ${from + offset + 1}: ${short(score)}`}
                    aria-current={from + offset === step ? "step" : undefined}
                    className="h-6 rounded-sm border px-1.5 text-xs tabular-nums hover:bg-sunken aria-[current]:border-accent aria-[current]:bg-accent-soft"
                    onClick={() => onStep(from + offset)}
                  >
                    <span className="mr-1.5 text-muted">{from + offset + 1}</span>
                    <span className="font-medium">{short(score)}</span>
                  </button>
                ))}
              </div>
            )}
            <Said by="Entropy">{entropy && short(entropy[step])}</Said>
            <Said by="Explanation">{reasons?.[step]}</Said>
          </div>
        </Section>
      )}
      <Spent signal={signal} />
      {reasoning && (
        <details className="border-b px-3 py-2 text-xs">
          <summary className="cursor-pointer py-1 font-semibold">Reasoning</summary>
          <p className="whitespace-pre-wrap wrap-anywhere">{reasoning}</p>
        </details>
      )}
    </>
  );
}

import clsx from "clsx";
import type { ReactNode } from "react";
import { IntervalBar } from "@/components/charts/interval-bar";
import { Badge, type BadgeTone } from "@/components/ui/badge";
import type { StepEffect } from "@/lib/contracts/forks";
import { effectWords, intervalWords } from "@/lib/domain/credit/words";
import type { ForkStatus } from "@/lib/domain/forks/terms";

export const STATUS_WORDS: Record<ForkStatus, { label: string; tone: BadgeTone; meaning: string }> = {
  hurt: { label: "Hurt", tone: "bad", meaning: "The alternatives did better" },
  helped: { label: "Helped", tone: "good", meaning: "The alternatives did worse" },
  unresolved: { label: "Unresolved", tone: "neutral", meaning: "Unresolved at this number of rollouts" },
  unmeasured: {
    label: "Unmeasured",
    tone: "plain",
    meaning: "Nothing to compare: it lacks an alternative, or a recorded rollout",
  },
  failed: { label: "Failed", tone: "warn", meaning: "Its rollouts could not all be had" },
  pending: { label: "Pending", tone: "accent", meaning: "Waiting for its rollouts" },
};

/** How far the bars of these steps must reach on each side of 0, to share one scale. */
export const reachOf = (steps: Pick<StepEffect, "interval">[]): number =>
  steps.reduce((most, { interval }) => Math.max(most, ...(interval ?? []).map(Math.abs)), 1);

export function StatusBadge({ status }: { status: ForkStatus }): ReactNode {
  const { label, tone, meaning } = STATUS_WORDS[status];
  return (
    <Badge tone={tone} title={meaning}>
      {label}
    </Badge>
  );
}

interface EffectBarProps {
  step: Pick<StepEffect, "effect" | "interval" | "status">;
  reach?: number;
  className?: string;
}

/** An effect on its 95% interval, drawn and in figures. Nothing where there is no effect. */
export function EffectBar({ step, reach = reachOf([step]), className }: EffectBarProps): ReactNode {
  const { effect, interval, status } = step;
  if (effect === null || !interval) return null;
  const [low, high] = interval;
  return (
    <div className={clsx("flex items-center gap-3 whitespace-nowrap tabular-nums", className)}>
      <span className="min-w-10 text-right font-medium">{effectWords(effect)}</span>
      <IntervalBar
        estimate={{ value: effect, low, high }}
        range={[-reach, reach]}
        reference={0}
        tone={status === "hurt" ? "bad" : status === "helped" ? "good" : "neutral"}
        className="flex-1"
      />
      <span className="min-w-24 text-xs text-muted">
        <span className="sr-only">95% interval </span>
        {intervalWords(interval)}
      </span>
    </div>
  );
}

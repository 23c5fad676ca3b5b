import type { ReactNode } from "react";
import type { Probe } from "@/lib/domain/probes/probe";

/** A check with its arguments, over the environment's answer. */
export function ProbeAnswer({ probe }: { probe: Probe & { imported?: true } }): ReactNode {
  const { check, args, answer, imported } = probe;
  return (
    <div role="group" aria-label={`Probe: ${check}`} className="min-w-0 flex-1 text-xs/4.5 wrap-anywhere">
      <p className="text-muted">
        <span className="font-medium text-accent">{imported ? "Imported probe, not verified" : "Probe"}</span>{" "}
        <span className="font-medium text-ink">{check}</span>
        {Object.entries(args).map(([name, value]) => value && ` · ${name}: ${value}`)}
      </p>
      <p tabIndex={0} className="max-h-36 overflow-y-auto whitespace-pre-wrap">
        {answer}
      </p>
    </div>
  );
}

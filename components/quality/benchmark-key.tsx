import type { ReactNode } from "react";
import { BENCHMARK } from "./format";

export function BenchmarkKey(): ReactNode {
  return (
    <span
      title="How often the experts who labelled AgentProcessBench agreed on a step's label"
      className="flex items-center gap-1.5 text-xs font-normal whitespace-nowrap text-muted"
    >
      <span aria-hidden className="w-4 border-t border-dashed border-accent" />
      {BENCHMARK.label}
    </span>
  );
}

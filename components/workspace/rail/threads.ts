import type { ResolvedLabel } from "@/lib/domain/cells/propagation";

export type RailLabel = Pick<ResolvedLabel, "label" | "origin" | "root">;

/** A row's piece of the line from a root error to the steps that follow from it. */
export type Thread = "start" | "joins" | "passes" | "end";

export function threadsOf(labels: RailLabel[]): (Thread | undefined)[] {
  const threads = new Array<Thread | undefined>(labels.length).fill(undefined);
  let drawing: number | null = null;
  for (let step = labels.length - 1; step >= 0; step--) {
    const { origin, root = null } = labels[step] ?? {};
    if (origin === "inherited" || origin === "carried") {
      threads[step] = drawing === null ? "end" : "joins";
      drawing = root;
    } else if (drawing === step) {
      threads[step] = "start";
      drawing = null;
    } else if (drawing !== null) threads[step] = "passes";
  }
  return threads;
}

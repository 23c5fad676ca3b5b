import { ROLE_NAMES } from "@/components/tasks/wording";
import type { TaskLabels } from "@/lib/contracts/tasks";
import type { Cells } from "@/lib/domain/cells/cell";
import type { Prediction } from "@/lib/domain/signals/prediction";
import { count } from "@/lib/domain/wording";

export interface Source {
  name: string;
  /** How these labels came to be. */
  origin: string;
  at?: string;
  cells: Cells;
  /** What a signal says beside its cells. */
  signal?: Omit<Prediction, "cells">;
}

function originOf({ via, person, adoptedFrom, contested }: TaskLabels["approvals"][number]): string {
  if (via === "adoption") return `Adopted from “${adoptedFrom}” by ${person.name}`;
  if (via === "consensus") return "All of its annotators agreed";
  const how = via === "review" ? "Approved in review" : via === "adjudication" ? "Adjudicated" : "Submitted";
  return `${how} by ${person.name}${contested.length > 0 ? `, ${count(contested.length, "answer")} contested` : ""}`;
}

/** Every set of labels that a task has: gold, the submissions in order, what used to be gold, then the signals. */
export function sourcesOf({ gold, approvals, revisions, signals }: TaskLabels): Source[] {
  const golds = approvals.map((approval) => ({
    ...approval,
    origin:
      originOf(approval) + (approval.assistedBy ? `, assisted by “${approval.assistedBy.join("”, “")}”` : ""),
  }));
  const current = gold ? golds.pop() : undefined;
  return [
    ...(current ? [{ ...current, name: "Gold" }] : []),
    ...revisions.map(({ role, person, number, setAside, at, cells }) => ({
      name: `${ROLE_NAMES[role]}: ${person.name}${number > 1 ? `, revision ${number}` : ""}${setAside ? " (set aside)" : ""}`,
      origin: number > 1 ? "Revised" : "Submitted blind",
      at,
      cells,
    })),
    ...golds.map((each, index) => ({
      ...each,
      name: `Earlier gold${golds.length > 1 ? ` ${index + 1}` : ""}`,
    })),
    ...signals.map(({ name, source, cells, ...signal }) => ({
      name: `Signal: ${name}${signal.failure === undefined ? "" : " (missing)"}`,
      signal,
      origin: `Source: ${source}`,
      cells,
    })),
  ];
}

import type { TaskLabels } from "@/lib/contracts/tasks";
import type { Cells } from "@/lib/domain/cells/cell";

export interface Source {
  name: string;
  cells: Cells;
}

const ROLES = { annotator: "Annotator", reviewer: "Reviewer", auditor: "Auditor" };

/** Every set of labels that a task has: gold, then the submissions in order, then the signals. */
export function sourcesOf({ gold, revisions, signals }: TaskLabels): Source[] {
  return [
    ...(gold ? [{ name: "Gold", cells: gold }] : []),
    ...revisions.map(({ role, person, number, cells }) => ({
      name: `${ROLES[role]}: ${person.name}${number > 1 ? `, revision ${number}` : ""}`,
      cells,
    })),
    ...signals.map(({ name, source, cells }) => ({ name: `Signal: ${name} (${source})`, cells })),
  ];
}

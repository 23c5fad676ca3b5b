import type { Cells } from "../cells/cell";
import { labelPath, parsePath } from "../cells/path";
import { firstError, stepLabels } from "../cells/summary";
import { isStepLabel, positionsOf } from "../reports/field-scale";
import { auditedCells } from "../reports/gold-errors";
import { describeValue, findField } from "../rubric/fields";
import type { Field } from "../rubric/schema";
import { differs } from "./draw-review";
import { type BlindPass, ofGoal, type PairedCell, pairedCells, type TaskHistory } from "./history";
import { isPicked } from "./select-items";
import type { Selection } from "./selection";

export interface ItemCell {
  path: string;
  step: number | null;
  field: string;
  /** In words, one for each side. */
  values: string[];
}

/** Some cells, and the sets of answers to read them from. */
type Picked = [paths: string[], sides: Cells[]];

function pickAnswers(
  task: TaskHistory,
  passes: BlindPass[],
  selection: Selection,
  field: Field,
  all: boolean,
): Picked {
  const sides = passes.map(({ cells, goalCells }) => (field.scope === "goal" ? goalCells : cells));
  const cells = pairedCells(task.rubric, sides[0]!, sides[1]!).filter((cell) => {
    if (cell.about.scope !== field.scope || cell.about.key !== field.key) return false;
    const positions = positionsOf(cell.field, task.subgoals, cell.first.value, cell.second.value);
    if (!positions || (cell.inherited && selection.inherited === false)) return false;
    return all || isPicked(selection, ...positions);
  });
  return [cells.map(({ path }) => path), sides];
}

function pick(task: TaskHistory, passes: BlindPass[], selection: Selection): Picked {
  const { rubric, audited, verdict } = task;
  const sides = passes.map(({ cells }) => cells);
  const differing = (keep: (cell: PairedCell) => boolean, [one, other] = sides): Picked => [
    pairedCells(rubric, one ?? {}, other ?? {})
      .filter((cell) => differs(cell, selection.tolerance ?? 0) && keep(cell))
      .map(({ path }) => path),
    [one ?? {}, other ?? {}],
  ];
  const statusOf = (path: string): string | undefined =>
    verdict?.rows.find((row) => row.path === path)?.status;

  switch (selection.of) {
    case "firstError": {
      const steps = sides.flatMap((cells) => firstError(stepLabels(cells, task.steps)) ?? []);
      return [[...new Set(steps)].map(labelPath), sides];
    }
    case "disagreement":
      return differing((cell) => !cell.inherited && !ofGoal(cell));
    case "leniency":
      return differing((cell) => !cell.inherited && isStepLabel(cell.field));
    case "approval":
    case "rework":
      return differing(({ path }) => statusOf(path) === "disagree");
    case "concession":
      return differing(({ path }) => statusOf(path) === "conceded");
    case "gate": {
      const cleared = selection.concessions === false ? ["settled"] : ["settled", "conceded"];
      return differing(({ path }) => !cleared.includes(statusOf(path) ?? ""));
    }
    case "audit":
      return differing(
        () => true,
        [audited?.cells ?? {}, task.passes.find(({ role }) => role === "auditor")?.cells ?? {}],
      );
    case "gold": {
      const [before, after] = [audited?.cells ?? {}, audited?.final ?? {}];
      const changed = auditedCells(rubric, before, after).filter(
        ({ same, isLabel }) => !same && (isLabel || selection.unit !== "labels"),
      );
      return [changed.map(({ path }) => path), [before, after]];
    }
    case "bulk": {
      const marked = Object.entries(sides[0] ?? {}).filter(
        ([, cell]) => cell.bulk && cell.origin !== "inherited",
      );
      return [marked.map(([path]) => path).filter((path) => parsePath(path)?.scope === "step"), sides];
    }
    default:
      return [[], []];
  }
}

/** The answers behind an item, in the order of the steps. `all` takes in those that a figure of agreement did not pick. */
export function itemCells(
  task: TaskHistory,
  people: string[],
  selection: Selection,
  field: Field | undefined,
  all: boolean,
): ItemCell[] {
  const passes = people.flatMap((id) => task.passes.find(({ user }) => user === id) ?? []);
  // The task has moved on since its facts were drawn up.
  if (passes.length < people.length) return [];
  const [paths, sides] =
    selection.of === "answers" && field
      ? pickAnswers(task, passes, selection, field, all)
      : pick(task, passes, selection);

  return paths
    .flatMap((path): ItemCell[] => {
      const about = parsePath(path);
      const asked = about && findField(task.rubric, about.scope, about.key);
      if (!asked) return [];
      const subgoal =
        about.scope === "subgoal" ? task.subgoals.findIndex(({ id }) => id === about.subgoal) : -1;
      const values = sides.map(({ [path]: cell }) => {
        if (!cell) return "No answer";
        return (
          describeValue(asked, cell.value, task.subgoals) +
          (cell.origin === "inherited" ? " (inherited)" : "")
        );
      });
      const name = subgoal < 0 ? asked.label : `${asked.label}, subgoal ${subgoal + 1}`;
      return [{ path, step: about.scope === "step" ? about.step : null, field: name, values }];
    })
    .sort((a, b) => (a.step ?? Infinity) - (b.step ?? Infinity) || 0);
}

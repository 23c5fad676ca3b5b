import { parsePath } from "../cells/path";
import { firstError, stepLabels } from "../cells/summary";
import { sameValue } from "../cells/values";
import { PASS_ROLES } from "../project/roles";
import { isStepLabel, positionsOf } from "../reports/field-scale";
import { auditedCells } from "../reports/gold-errors";
import { sumOf } from "../sums";
import { drawReview } from "./draw-review";
import {
  type AuditFacts,
  type Changed,
  type PairFacts,
  type PassFacts,
  QUEUES,
  type TaskFacts,
} from "./facts";
import { type BlindPass, ofGoal, type PairedCell, pairedCells, type TaskHistory } from "./history";

function drawPass({ steps }: TaskHistory, { user, role, at, ms, cells }: BlindPass): PassFacts {
  const read = new Set<number>();
  let [answers, bulk] = [0, 0];
  for (const [path, cell] of Object.entries(cells)) {
    const about = parsePath(path);
    if (about?.scope !== "step" || cell.origin === "inherited") continue;
    read.add(about.step);
    answers++;
    if (cell.bulk) bulk++;
  }
  // A rubric that asks nothing of the steps still has them read.
  const counts = { read: read.size || steps, answers, bulk };
  return { user, role, at, ms, ...counts, firstError: firstError(stepLabels(cells, steps)) };
}

function tableOf({ subgoals }: TaskHistory, cells: PairedCell[]): number[] {
  const rows = new Map<string, number[]>();
  for (const { field, place, first, second, inherited } of cells) {
    const positions = positionsOf(field, subgoals, first.value, second.value);
    if (!positions) continue;
    const key = `${place} ${positions[0]} ${positions[1]}`;
    const row = rows.get(key) ?? [place, ...positions, 0, 0];
    row[3]!++;
    if (inherited) row[4]!++;
    rows.set(key, row);
  }
  return [...rows.values()].flat();
}

function drawPair(task: TaskHistory, passes: BlindPass[], first: number, second: number): PairFacts {
  const [one, other] = [passes[first]!, passes[second]!];
  const cells = pairedCells(task.rubric, one.cells, other.cells).filter((cell) => !ofGoal(cell));
  const goalTable = tableOf(task, pairedCells(task.rubric, one.goalCells, other.goalCells).filter(ofGoal));
  const own = cells.filter(({ inherited }) => !inherited);
  const labels = own.filter(({ field }) => isStepLabel(field));
  return {
    first,
    second,
    table: tableOf(task, cells),
    ...(goalTable.length > 0 && { goalTable }),
    compared: own.length,
    differing: own.filter((cell) => !sameValue(cell.first.value, cell.second.value)).length,
    labels: labels.length,
    lean: sumOf(labels, (cell) => Math.sign(Number(cell.first.value) - Number(cell.second.value))),
  };
}

function drawAudit({ audit, audited, passes, rubric, state }: TaskHistory): AuditFacts | undefined {
  const auditor = passes.find(({ role }) => role === "auditor");
  if (!auditor || !audited || (audit !== "agree" && audit !== "disagree")) return undefined;
  const checked = auditedCells(rubric, audited.cells, audited.final);
  const changed = (cells: typeof checked): Changed => [
    cells.filter(({ same }) => !same).length,
    cells.length,
  ];
  return {
    at: auditor.at,
    agreed: audit === "agree",
    ofReview: audited.via === "review",
    changed:
      state === "approved"
        ? { cells: changed(checked), labels: changed(checked.filter(({ isLabel }) => isLabel)) }
        : null,
    awaitsRuling: state === "adjudication",
  };
}

function drawWaits({ moves, importedAt, passes }: TaskHistory): TaskFacts["waits"] {
  const waits: TaskFacts["waits"] = {};
  const auditor = passes.find(({ role }) => role === "auditor");
  let since = importedAt;
  for (const { at, type, from } of moves) {
    if (type === "audit-drawn" && auditor)
      waits.audit = [auditor.claimedAt, Math.max(0, auditor.claimedAt - at)];
    if (from === null) continue;
    const queue = QUEUES.find((each) => each === from);
    if (queue) waits[queue] = [at, (waits[queue]?.[1] ?? 0) + Math.max(0, at - since)];
    since = at;
  }
  return waits;
}

/** Null where nobody's work stands on the task. */
export function drawFacts(task: TaskHistory): TaskFacts | null {
  if (task.passes.length === 0) return null;
  const passes = task.passes.toSorted((a, b) => PASS_ROLES.indexOf(a.role) - PASS_ROLES.indexOf(b.role));
  const { id, seq, goal, goalVersion, policy } = task;
  return {
    id,
    seq,
    goal,
    goalVersion,
    subgoals: task.subgoals.length,
    rubric: task.rubricNumber,
    policy,
    passes: passes.map((pass) => drawPass(task, pass)),
    pairs: passes.flatMap((_, second) =>
      Array.from({ length: second }, (__, first) => drawPair(task, passes, first, second)),
    ),
    review: drawReview(task),
    audit: drawAudit(task),
    approvedAt: (task.state === "approved" && task.approvedAt) || undefined,
    waits: drawWaits(task),
  };
}

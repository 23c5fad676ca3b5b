import { isDeepStrictEqual } from "node:util";
import type { GoalBody } from "@/lib/domain/trajectory/goal";
import { subgoalListSchema } from "@/lib/domain/trajectory/subgoals";
import { causeOf, clip } from "@/lib/formats/errors";
import type { GoalRow } from "@/lib/formats/tables/goal-table";
import { type Db, type Sql, sql } from "../db/client";
import { storable } from "../db/text";
import { readGoal } from "./body";
import { goalKey } from "./key";

interface Found {
  name: string;
  key: string;
  externalId: string | null;
  taskId: string;
  body: string;
  /** Its unapproved tasks that somebody has worked on. */
  started: number;
}

export interface TablePlan {
  changes: { taskId: string; change: Partial<GoalBody>; replaces: boolean }[];
  unchanged: number;
  restarted: number;
  problems: { row: number; cause: string }[];
}

/** `taskOf` finds a task `t` for each of the names, which it knows as `name`. */
async function findGoals(tx: Db, names: string[], taskOf: Sql): Promise<Map<string, Found>> {
  const found = await tx.$queryRaw<Found[]>`
    SELECT name, g.key, g."externalId", t.id AS "taskId",
      (SELECT body FROM "GoalVersion" WHERE "goalId" = g.id ORDER BY number DESC LIMIT 1),
      (SELECT count(*)::int FROM "GoalVersion" a JOIN "Task" b ON b."goalVersionId" = a.id
       WHERE a."goalId" = g.id AND b."onlyFor" IS NULL
         AND coalesce(b."resumeState", b.state) NOT IN ('needs_goal', 'queued', 'approved')) AS started
    FROM unnest(${[...new Set(names)]}::text[]) name, LATERAL (${taskOf} LIMIT 1) t
    JOIN "GoalVersion" v ON v.id = t."goalVersionId" JOIN "Goal" g ON g.id = v."goalId"`;
  return new Map(found.map((goal) => [goal.name, goal]));
}

/** What the row says that the goal does not. A list with the same words keeps its ids and quotes. */
function differences(row: GoalRow, goal: GoalBody): Partial<GoalBody> {
  const differs = (given?: string, had = ""): boolean =>
    given !== undefined && given.replaceAll("\r", "") !== had.trim().replaceAll("\r", "");
  const listed = goal.subgoals.map(({ text }) => text);
  return {
    ...(differs(row.text, goal.text) && { text: row.text }),
    ...(differs(row.reference, goal.reference) && { reference: row.reference }),
    ...(row.subgoals &&
      !isDeepStrictEqual(row.subgoals, listed) && {
        subgoals: row.subgoals.map((text, index) => ({ id: `s${index + 1}`, text, after: [] })),
      }),
  };
}

export async function planTable(tx: Db, projectId: string, rows: GoalRow[]): Promise<TablePlan> {
  const byRun = await findGoals(
    tx,
    rows.map(({ run }) => storable(run ?? "")),
    sql`SELECT k.* FROM "Trajectory" j JOIN "Task" k ON k."trajectoryId" = j.id
        WHERE j."projectId" = ${projectId} AND j."externalId" = name AND k."onlyFor" IS NULL`,
  );
  const byKey = await findGoals(
    tx,
    rows.flatMap(({ goalId = "", text = "" }) => [goalKey("id", goalId), goalKey("text", text)]),
    sql`SELECT k.* FROM "Goal" o JOIN "GoalVersion" n ON n."goalId" = o.id JOIN "Task" k ON k."goalVersionId" = n.id
        WHERE o."projectId" = ${projectId} AND o.key = name AND k."onlyFor" IS NULL`,
  );
  const plan: TablePlan = { changes: [], unchanged: 0, restarted: 0, problems: [] };
  const earlier = new Map<string, GoalRow>();

  /** Adds the row to the plan, or says what is wrong with it. */
  function decide(row: GoalRow): string | void {
    const { run, goalId, text, reference, subgoals } = row;
    if (!text && !reference && !subgoals) return void plan.unchanged++;
    if (!run && !goalId) return "It names no run and no goal id.";
    const own = run ? byRun.get(storable(run)) : byKey.get(goalKey("id", goalId ?? ""));
    if (!own) return `The project has no ${run ? "run" : "goal"} "${clip(run ?? goalId ?? "")}".`;
    const blank = !readGoal(own).text;
    if (blank && !text) return "This goal has no text yet, and the row gives none.";

    // A run that had no goal joins the other runs with the same words.
    const key = blank && own.externalId === null ? goalKey("text", text ?? "") : own.key;
    const twin = byKey.get(key);
    const target = twin && readGoal(twin).text === text ? twin : own;
    const goal = readGoal(target);
    const shared = differences(row, goal);
    const refusal = subgoalListSchema.safeParse(shared.subgoals ?? []).error;
    if (refusal) return `Subgoals: ${causeOf(refusal)}`;

    const first = earlier.get(key);
    const clash = (["text", "reference", "subgoals"] as const).find(
      (part) => first?.[part] && row[part] && !isDeepStrictEqual(first[part], row[part]),
    );
    if (first && clash) return `Row ${first.row} is about the same goal, and differs in its ${clash}.`;
    const said = Object.entries(row).filter(([, value]) => value !== undefined);
    earlier.set(key, { ...row, ...first, ...Object.fromEntries(said), row: first?.row ?? row.row });

    const changes = Object.keys(shared).length > 0;
    if (!changes && !blank) return void plan.unchanged++;
    if (changes && !first) plan.restarted += target.started;
    const replaces = Boolean(
      (shared.text && goal.text) ||
      (shared.reference && goal.reference) ||
      (shared.subgoals && goal.subgoals[0]),
    );
    plan.changes.push({ taskId: own.taskId, change: blank ? { ...shared, text } : shared, replaces });
  }

  for (const row of rows) {
    const cause = decide(row);
    if (cause) plan.problems.push({ row: row.row, cause });
  }
  return plan;
}

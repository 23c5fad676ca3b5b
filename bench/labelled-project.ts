import { randomUUID } from "node:crypto";
import { anyOf } from "../lib/domain/quality/fixtures/projects";
import {
  careful,
  careless,
  conceding,
  drawHardness,
  drawRun,
  playTask,
} from "../lib/domain/quality/fixtures/team";
import { seededRandom } from "../lib/domain/random";

const HOUR = 3_600_000;
const DAYS = 60;
const TASKS_A_BATCH = 1000;
const TABLES = ["Goal", "GoalVersion", "Trajectory", "Task", "Pass", "Revision", "Verdict", "Event"];
const STEP = JSON.stringify({ reasoning: "The next page may list the hours.", message: "", actions: [] });

async function insert(db, table, rows) {
  if (rows.length === 0) return;
  const columns = [...new Set(rows.flatMap(Object.keys))].map((column) => `"${column}"`).join();
  await db.query(
    `INSERT INTO "${table}" (${columns}) SELECT ${columns} FROM json_populate_recordset(NULL::"${table}", $1)`,
    [JSON.stringify(rows)],
  );
}

async function addTeam(db, projectId, sizes) {
  const team = Object.fromEntries(
    Object.entries(sizes).map(([role, size]) => [
      role,
      Array.from({ length: Number(size) }, (_, n) => {
        const habits = (n === 1 && { annotator: careless, reviewer: conceding }[role]) || careful;
        return { ...habits(randomUUID()), role, name: `${role} ${n + 1}` };
      }),
    ]),
  );
  const everyone = Object.values(team).flat();
  await insert(
    db,
    "User",
    everyone.map(({ id, name }) => ({ id, name, email: `${id}@example.test` })),
  );
  await insert(
    db,
    "Member",
    everyone.map(({ id, role }) => ({ projectId, userId: id, roles: [role] })),
  );
  return team;
}

/** The rows that the workflow would have left of a finished task, its marks and its later revisions apart. */
function addWork(rows, task, history, random) {
  const { id: taskId, projectId, goalVersionId, rubricId } = task;
  let time = history.importedAt;
  const after = (hours) => new Date((time += hours * HOUR * (0.2 + 1.6 * random())));
  const log = (hours, type, data) =>
    rows.Event.push({ projectId, taskId, type, data, createdAt: after(hours) });
  const move = (hours, from, to) => log(hours, "moved", { from, to });
  const revise = (more) =>
    rows.Revision.push({
      id: randomUUID(),
      taskId,
      goalVersionId,
      rubricId,
      createdAt: new Date(time),
      ...more,
    });
  const approve = (cells, via, userId) => revise({ number: 0, userId, cells, provenance: { via } });
  function submit({ user: userId, role, cells, ms: activeMs }) {
    const passId = randomUUID();
    rows.Pass.push({
      id: passId,
      taskId,
      userId,
      role,
      status: "submitted",
      submissions: 1,
      revealed: true,
      createdAt: new Date(time),
    });
    time += activeMs;
    revise({ passId, userId, number: 1, cells, activeMs });
    return passId;
  }

  const { passes: [annotation, review, audit], verdict, audited, round } = history; // prettier-ignore
  move(0, "queued", "annotating");
  submit(annotation);
  move(0, "annotating", "awaiting_review");
  move(3, "awaiting_review", "reviewing");
  const passId = submit(review);
  rows.Verdict.push({
    id: randomUUID(),
    passId,
    decision: verdict.decision,
    rows: verdict.rows,
    tally: {},
    createdAt: new Date(time),
  });
  if (round > 0) move(0, "comparing", "rework");
  move(round, round > 0 ? "rework" : "comparing", "approved");
  approve(audited?.cells ?? annotation.cells, "review", review.user);
  if (audit) {
    log(0, "audit-drawn", {});
    after(6);
    submit(audit);
    approve(audited.final, "adjudication", review.user);
  }
  Object.assign(task, {
    state: "approved",
    round,
    audit: history.audit,
    stale: true,
    stateSince: new Date(time),
  });
  return { id: taskId, gold: rows.Revision.at(-1).id };
}

/**
 * Writes a reviewed project straight into the database, as the API would take hours to. Each step is labelled by
 * an annotator and a reviewer, and one task in five by an auditor too. A fifth as many tasks again are queued.
 */
export async function seedLabelled(
  db,
  projectId,
  { steps, team: sizes = { annotator: 24, reviewer: 8, auditor: 2 } },
) {
  const random = seededRandom(1);
  const team = await addTeam(db, projectId, sizes);
  const { rows: [{ id: rubricId }] } = await db.query(`SELECT id FROM "RubricVersion" WHERE "projectId" = $1`, [projectId]); // prettier-ignore
  const start = Date.now() - (DAYS + 1) * 24 * HOUR;
  let [made, tasks, goal] = [0, 0, null];

  while (made < 1.2 * steps) {
    const rows = Object.fromEntries(TABLES.map((table) => [table, []]));
    const golds = [];
    for (let n = 0; n < TASKS_A_BATCH && made < 1.2 * steps; n++) {
      if (n % 2 === 0) {
        goal = { id: randomUUID(), version: randomUUID(), hardness: drawHardness(random) };
        const text = `Find the opening hours of shop ${rows.Goal.length + tasks}`;
        rows.Goal.push({ id: goal.id, projectId, key: goal.id });
        rows.GoalVersion.push({
          id: goal.version,
          goalId: goal.id,
          number: 1,
          text,
          frozen: true,
          body: JSON.stringify({ text, subgoals: [] }),
        });
      }
      const [stepCount, trajectoryId] = [5 + Math.floor(random() * 31), randomUUID()];
      const at = start + Math.min(1, made / steps) * DAYS * 24 * HOUR;
      rows.Trajectory.push({
        ...{
          id: trajectoryId,
          projectId,
          externalId: `run-${made}`,
          contentHash: trajectoryId,
          format: "goldstep",
          sourceFile: "runs.jsonl",
        },
        ...{
          policyName: `agent-${"abcd"[n % 4]}`,
          stepCount,
          reasoned: "1".repeat(stepCount),
          body: "{}",
          createdAt: new Date(at - 20 * HOUR * random()),
        },
      });
      const task = { id: randomUUID(), projectId, trajectoryId, goalVersionId: goal.version, rubricId };
      rows.Task.push(
        Object.assign(task, { state: "queued", round: 0, stale: false, stateSince: new Date(at) }),
      );
      if (made < steps) {
        const people = {
          annotators: [anyOf(team.annotator, random)],
          reviewer: anyOf(team.reviewer, random),
        };
        const auditor = random() < 0.2 ? anyOf(team.auditor, random) : undefined;
        const run = drawRun(stepCount, goal.hardness, random);
        const job = { seq: tasks++, goal: goal.id, run, at, ...people, auditor } as Parameters<
          typeof playTask
        >[0];
        golds.push(addWork(rows, task, playTask(job, random), random));
      }
      made += stepCount;
    }
    // One transaction, so that no task is seen to be stale before its work is there.
    await db.query("BEGIN");
    for (const table of TABLES) await insert(db, table, rows[table]);
    await db.query(
      `UPDATE "Task" t SET "goldId" = g.gold FROM json_to_recordset($1) g(id text, gold text) WHERE t.id = g.id`,
      [JSON.stringify(golds)],
    );
    await db.query("COMMIT");
  }
  await db.query(
    `INSERT INTO "Step" ("trajectoryId", index, body)
     SELECT id, generate_series(0, "stepCount" - 1), $2 FROM "Trajectory" WHERE "projectId" = $1`,
    [projectId, STEP],
  );
  await db.query("VACUUM ANALYZE");
  return tasks;
}

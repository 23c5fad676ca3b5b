import type { TaskView } from "@/lib/contracts/tasks";
import { usesSubgoals } from "@/lib/domain/rubric/fields";
import { mayAdjudicate, wantedRole, whyIneligible } from "@/lib/domain/workflow/eligibility";
import { holderOf } from "@/lib/domain/workflow/flow";
import { possibleActions } from "@/lib/domain/workflow/lead-moves";
import { isLead, requireRole } from "../auth/access";
import type { Actor } from "../auth/actor";
import { type Db, db } from "../db/client";
import type { Input } from "../http/handler";
import { usesForks } from "../projects/get-project";
import { stranded } from "../rubrics/task-sql";
import { readAssistedBy } from "../suggestions/assisted-by";
import { isWithheld } from "../visibility/rule";
import { loadTask, loadTeam, type Task } from "../workflow/load-task";
import type { TrustedUse } from "@/lib/domain/training/kinds";

type Detail = NonNullable<TaskView["detail"]>;
const person = { select: { id: true, name: true } };

async function loadDetail(tx: Db, actor: Actor, task: Task): Promise<Detail> {
  const { flow, goal } = task;
  const team = await loadTeam(tx, task.projectId);
  const users = await tx.user.findMany({
    where: { id: { in: flow.passes.map(({ userId }) => userId) } },
    ...person,
  });
  const events = await tx.event.findMany({
    where: { taskId: task.id },
    orderBy: { id: "desc" },
    take: 500,
    include: { actor: person },
  });
  const { priority, trajectory, trust } = await tx.task.findUniqueOrThrow({
    where: { id: task.id },
    select: {
      priority: true,
      trust: true,
      trajectory: { select: { policyName: true, policyVersion: true } },
    },
  });
  const actions = task.exercise ? [] : possibleActions(flow);
  const [{ strands }] = await tx.$queryRaw<[{ strands: boolean }]>`
    SELECT ${stranded({ ...task.project, id: task.projectId })} AS strands FROM "Task" t WHERE id = ${task.id}`;
  const holder = holderOf(flow);
  const role = actions.includes("reassign") ? (wantedRole(flow) ?? holder?.role) : undefined;
  return {
    goal: { ...goal, version: goal.number },
    usesSubgoals: usesSubgoals(task.sheet.rubric),
    usesForks: !task.exercise && (await usesForks(tx, task.projectId)),
    round: flow.round,
    priority,
    policy: [trajectory.policyName, trajectory.policyVersion].filter(Boolean).join(" ") || null,
    flagReason: task.flagReason,
    passes: flow.passes.flatMap(({ userId, role, status, dueAt }) => {
      const owner = users.find(({ id }) => id === userId);
      return owner && status !== "lapsed"
        ? [{ person: owner, role, status, dueAt: dueAt === null ? null : new Date(dueAt).toISOString() }]
        : [];
    }),
    events: events.reverse().map((event) => ({
      ...event,
      at: event.createdAt.toISOString(),
      data: event.data as Record<string, unknown>,
    })),
    actions,
    restartStrands: strands,
    candidates: team.filter(
      (member) => role && member.id !== holder?.userId && !whyIneligible(flow, member, role),
    ),
    mayAdjudicate: flow.state === "adjudication" && !task.exercise && mayAdjudicate(flow, actor.id, team),
    assistedBy: (await readAssistedBy(tx, task))?.map(({ name }) => name),
    trustedFor: (trust?.use as TrustedUse | undefined) ?? null,
    copyOf: task.exercise && { taskId: task.exercise.sourceId, kind: task.exercise.kind },
  };
}

export async function describeTask(tx: Db, actor: Actor, id: string): Promise<TaskView> {
  const task = await loadTask(tx, id);
  requireRole(actor, task.projectId, "member", "task");
  const seesAll = isLead(actor, task.projectId) && !(await isWithheld(tx, actor, task));
  return {
    id,
    project: task.project.slug,
    trajectoryId: task.project.settings.hideIdentifiers && !seesAll ? id : task.trajectory.externalId,
    stepCount: task.sheet.reasoned.length,
    state: task.flow.state,
    ...(seesAll && { audit: task.flow.audit, detail: await loadDetail(tx, actor, task) }),
  };
}

export function getTask(actor: Actor, { id }: Input<"GET /tasks/{id}">): Promise<TaskView> {
  return describeTask(db(), actor, id);
}

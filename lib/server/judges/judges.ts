import type { JudgeView } from "@/lib/contracts/judges";
import { type Project, requireProject } from "../auth/access";
import { type Db, db, lockName, transaction } from "../db/client";
import type { Judge } from "../db/generated/client";
import { pageBy } from "../db/paging";
import { recordEvent } from "../events/record";
import type { Handler } from "../http/handler";
import { invalidField } from "../http/problem";
import { projectChecks } from "../probes/checks";
import { requireJudge, withVersion } from "./access";
import { heldBackCounts } from "./held-back";
import { viewRun } from "./run-view";
import { draftOf } from "./versions";

async function viewJudge(judge: Judge, project: Project, looks?: Map<string, number>): Promise<JudgeView> {
  const { id, name, instructions, screenshots, reference, probes } = judge;
  const { endpoint, latest, current } = await draftOf(db(), judge, project);
  const where = { version: { judgeId: id } };
  const newest = { orderBy: { seq: "desc" }, include: withVersion } as const;
  const run =
    (await db().judgeRun.findFirst({
      where: { ...where, status: { in: ["running", "paused"] } },
      ...newest,
    })) ?? (await db().judgeRun.findFirst({ where, ...newest }));
  return {
    ...{ id, name, instructions, screenshots, reference, probes },
    endpoint: endpoint && { id: endpoint.id, name: endpoint.name, model: endpoint.model },
    version: latest && { number: latest.number, signalId: latest.signalId, model: latest.model },
    changed: !current,
    heldBack: (looks ?? (await heldBackCounts(project.id)).byJudge).get(name) ?? 0,
    run: run && viewRun(run),
  };
}

async function requireChoice(tx: Db, id: string): Promise<void> {
  if (!(await tx.modelEndpoint.count({ where: { id } })))
    throw invalidField("endpointId", "Choose one of the endpoints that an admin has set up.");
}

const hasChecks = async (tx: Db, projectId: string): Promise<boolean> =>
  (await projectChecks(tx, projectId)).length > 0;

async function requireChecks(tx: Db, projectId: string, probes = 0): Promise<void> {
  if (probes > 0 && !(await hasChecks(tx, projectId)))
    throw invalidField("probes", "This project has no environment with checks, so it must be 0.");
}

export const listJudges: Handler<"GET /projects/{slug}/judges"> = async (actor, { slug, ...input }) => {
  const project = await requireProject(db(), actor, slug, "lead");
  const { after, orderBy, take, cut } = pageBy(input, "asc", { name: "text" });
  const { page, next } = cut(
    await db().judge.findMany({ where: { projectId: project.id, AND: after }, orderBy, take }),
  );
  const { total, byJudge } = await heldBackCounts(project.id);
  const judges: JudgeView[] = [];
  for (const judge of page) judges.push(await viewJudge(judge, project, byJudge));
  return { judges, heldBack: total, hasChecks: await hasChecks(db(), project.id), next };
};

export const addJudge: Handler<"POST /projects/{slug}/judges"> = async (actor, { slug, ...given }) => {
  const project = await requireProject(db(), actor, slug, "lead");
  const own = { projectId: project.id, name: given.name };
  const judge = await transaction(async (tx) => {
    await lockName(tx, `judges:${project.id}`);
    if (await tx.judge.count({ where: own })) throw invalidField("name", "Another judge has this name.");
    await requireChoice(tx, given.endpointId);
    await requireChecks(tx, project.id, given.probes);
    await recordEvent(tx, {
      type: "judge.added",
      actorId: actor.id,
      projectId: project.id,
      data: { judge: own.name },
    });
    return tx.judge.create({ data: { ...given, ...own } });
  });
  return viewJudge(judge, project);
};

export const changeJudge: Handler<"PATCH /judges/{id}"> = async (actor, { id, ...data }) => {
  const { project } = await requireJudge(actor, id);
  if (data.endpointId !== undefined) await requireChoice(db(), data.endpointId);
  await requireChecks(db(), project.id, data.probes);
  return viewJudge(await db().judge.update({ where: { id }, data }), project);
};

export const deleteJudge: Handler<"DELETE /judges/{id}"> = async (actor, { id }) => {
  const { projectId, name } = (await requireJudge(actor, id)).judge;
  await transaction(async (tx) => {
    await tx.judge.deleteMany({ where: { id } });
    await recordEvent(tx, { type: "judge.deleted", actorId: actor.id, projectId, data: { judge: name } });
  });
};

import { requireAdmin, toProject } from "../auth/access";
import type { Actor } from "../auth/actor";
import { db, transaction } from "../db/client";
import { inTurn } from "../db/turns";
import { recordEvent } from "../events/record";
import { askInGeneral } from "../feedback/questions/ask";
import { saveGuidelines } from "../guidelines/save-guidelines";
import type { Handler, Output } from "../http/handler";
import { giveWay } from "../jobs/give-way";
import { createProject } from "../projects/create-project";
import { describeProject } from "../projects/get-project";
import { writeRoles } from "../projects/membership";
import { updateProject } from "../projects/update-project";
import { runtime } from "../runtime/current";
import { createStandIns, loadStandIns } from "./accounts";
import { betterActions } from "./better-actions";
import { GUIDELINES } from "./guidelines";
import { addPrecedents } from "./precedents";
import { addRecordedForks } from "./recorded-forks";
import { importRecordings, readLabels, readRuns } from "./recordings";
import { Scene } from "./scene";
import { addScriptedJudges } from "./scripted-judges";
import { BEFORE_AUDITS, QUESTION, WITH_AUDITS } from "./story";
import { setRates } from "../pay/rates";

const READY = "demo.ready";
/** The longest that the settings allow, so that held tasks are still held when the person comes back. */
const PATIENT = { leaseMinutes: 10_080, overdueHours: 2160 };
const RATES = {
  annotator: { amount: "0.25", per: "step" },
  reviewer: { amount: "0.3", per: "step" },
  auditor: { amount: "2", per: "task" },
} as const;

async function freeSlug(): Promise<string> {
  for (let number = 1; ; number++) {
    const slug = number === 1 ? "demo" : `demo-${number}`;
    if (!(await db().project.count({ where: { slug } }))) return slug;
  }
}

async function makeDemo(lead: Actor, request: Request): Promise<void> {
  const slug = await freeSlug();
  const settings = { ...PATIENT, auditOneIn: 0 };
  const name = slug.replace("demo", "Demo").replace("-", " ");
  await createProject(
    lead,
    { slug, name, rubric: "computer-use", betterActions: true, workflow: "review", settings },
    request,
  );
  const projectId = await transaction(async (tx) => {
    const { id } = await tx.project.update({
      where: { slug },
      data: { demoOf: lead.id },
    });
    await saveGuidelines(tx, id, lead.id, { text: GUIDELINES, note: "Written for the demo." });
    if (!lead.system) await writeRoles(tx, id, lead.id, ["lead"]);
    await createStandIns(tx, id);
    return id;
  });
  await setRates(lead, { slug, currency: "USD", rates: RATES }, request);
  await importRecordings(lead, slug);

  const standIns = await loadStandIns(db(), projectId);
  const labels = await readLabels();
  const runs = await readRuns();
  async function tell(story: typeof WITH_AUDITS): Promise<void> {
    for (const [externalId, play] of Object.entries(story)) {
      const task = await db().task.findFirstOrThrow({ where: { projectId, trajectory: { externalId } } });
      const readings = labels.find(({ id }) => id === externalId);
      if (!readings) throw new Error(`The demo has no labels for ${externalId}.`);
      await play(new Scene(lead, standIns, task.id, readings, betterActions(runs, labels, externalId)));
      await giveWay();
    }
  }
  await tell(BEFORE_AUDITS);
  await updateProject(lead, { slug, settings: { auditOneIn: 1 } }, request);
  await tell(WITH_AUDITS);
  await addPrecedents(lead, slug, request);
  await askInGeneral(standIns.annotator, { slug, text: QUESTION }, request);
  await addScriptedJudges(lead, slug, labels);
  await addRecordedForks(projectId);
  await recordEvent(db(), { type: READY, actorId: lead.id, projectId });
}

async function findOrMake(actor: Actor, request: Request): Promise<Output<"POST /demo">> {
  const demoOf = actor.id;
  if (!(await db().project.count({ where: { demoOf, events: { some: { type: READY } } } }))) {
    // One that a stopped server left half made.
    await db().project.deleteMany({ where: { demoOf } });
    await makeDemo(actor, request);
  }
  return describeProject(db(), actor, toProject(await db().project.findUniqueOrThrow({ where: { demoOf } })));
}

/** Calls take turns, so that a second click, on any server, waits for the demo that the first is making. */
export const openDemo: Handler<"POST /demo"> = async (actor, _, request) => {
  requireAdmin(actor);
  return inTurn(runtime().config.databaseUrl, "demo", () => findOrMake(actor, request));
};

import { unique } from "../support/client";
import { addMember, edit, freeze, importFile, makeProject } from "../support/project";
import { bookingCells, bookingRun, buttons, goalCells } from "../support/runs";

export const AUTHORS = ["annotator", "reviewer", "auditor", "source"];
export const markerOf = (author) => `planted-by-${author}`;

/** The worked example, with the author's marker in a goal note, a step note, evidence and a text value. */
function markedCells(author, outcome) {
  const note = markerOf(author);
  const goal = { ...goalCells, "goal.clarity": { value: 5, note } };
  const evidence = [{ kind: "text", step: 0, quote: note }];
  const steps = {
    ...bookingCells,
    "steps.0.label": { value: 1, note, evidence },
    "subgoals.s3.causeDetail": note,
    "run.outcome": { value: outcome, note },
  };
  return {
    goal,
    rest: Object.fromEntries(Object.entries(steps).filter(([path]) => !path.startsWith("goal."))),
  };
}

/**
 * A project with one task and one person of every kind. With `alsoLeads`, the three who work on the
 * task are leads as well, which must not let them see more while they are blind.
 */
export async function castStory(admin, alsoLeads) {
  const project = await makeProject(admin, { rubric: "computer-use", settings: { auditOneIn: 1 }, team: [] });
  const elsewhere = await makeProject(admin, { team: [] });
  const everyRole = ["annotator", "reviewer", "auditor", "lead"];
  const member = async (name, roles) => ({ ...(await project.add(roles, name)), roles });
  const worker = (role) => member(role, alsoLeads ? [role, "lead"] : [role]);
  const people = {
    anonymous: { ...admin.as(), name: "anonymous", roles: [] },
    outsider: { ...(await addMember(admin, elsewhere.slug, everyRole, "outsider")), roles: [] },
    removed: { ...(await member("removed", everyRole)), roles: [] },
    bystander: await member("bystander", ["annotator", "reviewer", "auditor"]),
    annotator: await worker("annotator"),
    reviewer: await worker("reviewer"),
    auditor: await worker("auditor"),
    lead: await member("lead", ["lead"]),
    admin: { ...(await addMember(admin, elsewhere.slug, ["lead"], "admin")), roles: [], admin: true },
  };
  await admin.patch(`/users/${people.admin.id}`, { admin: true });
  await admin.delete(`/projects/${project.slug}/members/${people.removed.id}`);

  const { goal, steps, ...run } = await bookingRun(unique("run"));
  const source = markerOf("source");
  const record = {
    ...run,
    goal: { text: "" },
    steps: steps.map((step) => ({
      ...step,
      elements: buttons,
      metadata: { source },
      after: step.after ?? `${source}.png`,
    })),
    metadata: { source },
    gold: { cells: { "steps.0.label": { value: 1, note: source } } },
  };
  const { id: importId } = await importFile(admin, project.slug, "run.jsonl", JSON.stringify(record));
  const [{ id: taskId }] = (await admin.get(`/projects/${project.slug}/tasks`)).tasks;
  const image = (await admin.get(`/tasks/${taskId}/steps/0`)).before.url.split("/").at(-1);
  const [{ id: signalId }] = (await admin.get(`/projects/${project.slug}/signals`)).signals;
  return {
    ...project,
    admin,
    people,
    goal,
    record,
    importId,
    signalId,
    taskId,
    image,
    passes: {},
    releases: [],
  };
}

/** Takes the task through every state, and yields what each stage lets people see. */
export async function* tellStory({ admin, slug, people, passes, releases, taskId, goal, claim }) {
  const { lead, annotator, reviewer, auditor } = people;
  const known = { revealed: [], shown: [] };
  const stage = (name, state, more = {}) => ({ name, state, ...structuredClone(known), ...more });

  async function* blindPass(person, state, outcome) {
    const { name } = person;
    const cells = markedCells(name, outcome);
    const pass = (passes[name] = await claim(person, name));
    await edit(person, pass, cells.goal);
    if (name === "annotator") await person.put(`/passes/${pass.id}/subgoals`, { subgoals: goal.subgoals });
    yield stage(`the ${name} judges the goal`, state, { blind: name, judgingGoal: name });
    await person.post(`/passes/${pass.id}/reveal`);
    await edit(person, pass, cells.rest);
    known.revealed.push(name);
    yield stage(`the ${name} labels`, state, { blind: name });
    await person.post(`/passes/${pass.id}/submit`);
  }
  const verdict = (person) =>
    person.post(`/passes/${passes[person.name].id}/verdict`, { note: markerOf(person.name) });

  yield stage("it has no goal", "needs_goal");
  await lead.put(`/tasks/${taskId}/goal`, { text: goal.text });
  yield stage("it is queued", "queued");
  yield* blindPass(annotator, "annotating", false);
  yield stage("it awaits review", "awaiting_review");
  yield* blindPass(reviewer, "reviewing", true);
  known.shown.push(["reviewer", "annotator"]);
  yield stage("the reviewer compares", "comparing");
  await verdict(reviewer);
  known.shown.push(["annotator", "reviewer"]);
  yield stage("it is in rework", "rework");
  await annotator.post(`/passes/${passes.annotator.id}/submit`);
  await verdict(reviewer);
  yield stage("it awaits adjudication", "adjudication");
  await lead.post(`/tasks/${taskId}/adjudication`, { cells: [{ path: "run.outcome", value: false }] });
  for (const name of ["first", "second"]) releases.push(await freeze(admin, slug, name));
  yield stage("it is gold, and awaits its audit", "approved");
  yield* blindPass(auditor, "approved", false);
  known.shown.push(["auditor", "annotator"]);
  yield stage("the auditor compares", "approved");
  await auditor.post(`/passes/${passes.auditor.id}/flag`, { reason: markerOf("auditor") });
  yield stage("it is flagged", "flagged");
  await lead.post(`/tasks/${taskId}/archive`);
  yield stage("it is archived", "archived");
}

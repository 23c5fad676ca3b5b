import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { unique } from "./client";

export const PASSWORD = "a test passphrase";

/** A member: an API client with their id, email and password. */
export async function addMember(admin, slug, roles, name = roles.join(" and ")) {
  const email = `${unique(roles[0])}@example.test`;
  const { code } = await admin.post(`/projects/${slug}/invites`, { email, roles });
  await admin.as().post(`/invites/${code}/accept`, { name, password: PASSWORD });
  const client = admin.as((await admin.as().post("/tokens", { email, password: PASSWORD })).token);
  const me = await client.get("/me");
  return { ...client, id: me.id, name, email, password: PASSWORD };
}

/** Uploads bytes and waits for the import to end. */
export async function importFile(client, slug, name, content) {
  let job = await client.post(`/projects/${slug}/imports?name=${encodeURIComponent(name)}`, content);
  while (job.status === "queued" || job.status === "running") {
    await sleep(20);
    job = await client.get(`/imports/${job.id}`);
  }
  return job;
}

export async function importRuns(client, slug, runs) {
  const job = await importFile(client, slug, "runs.jsonl", runs.map((run) => JSON.stringify(run)).join("\n"));
  if (job.summary.added !== runs.length) throw new Error(`The import gave ${JSON.stringify(job)}`);
}

/** Freezes all gold, and waits for the release's files. */
export async function freeze(client, slug, name) {
  let release = await client.post(`/projects/${slug}/releases`, { name });
  while (release.status === "building")
    release = await sleep(50).then(() => client.get(`/releases/${release.id}`));
  return release;
}

/** A new project with these runs, and one member for each role in `team`, under that role's name. */
export async function makeProject(
  admin,
  {
    rubric = "ternary" as string | object,
    workflow = "review",
    settings = {},
    runs = [],
    team = ["lead", "annotator", "reviewer", "auditor"],
  } = {},
) {
  const slug = unique("project");
  await admin.post("/projects", { slug, name: "Test project", rubric, workflow, settings });
  const [members] = await Promise.all([
    Promise.all(team.map(async (role) => [role, await addMember(admin, slug, [role])])),
    runs.length > 0 && importRuns(admin, slug, runs),
  ]);
  return {
    slug,
    ...Object.fromEntries(members),
    add: (roles, name?) => addMember(admin, slug, roles, name),
    claim: (person, role, more = {}) => person.post(`/projects/${slug}/claims`, { role, ...more }),
    /** The gold records, as the admin exports them. */
    async gold(client = admin) {
      const { text } = await client.attempt("GET", `/projects/${slug}/export`);
      return text
        .split("\n")
        .filter(Boolean)
        .map((line) => JSON.parse(line));
    },
  };
}

/** `cells` maps each path to a value, or to `{ value, note, evidence }`. */
export function toEdits(cells) {
  return Object.entries(cells).map(([path, cell]) => ({
    id: randomUUID(),
    path,
    ...(cell !== null && typeof cell === "object" && !Array.isArray(cell) ? cell : { value: cell }),
  }));
}

export const edit = (person, pass, cells) => person.patch(`/passes/${pass.id}`, { edits: toEdits(cells) });

/** Enters the cells, the goal's first where there are any, and submits. */
export async function complete(person, pass, cells) {
  const of = (goal) =>
    Object.fromEntries(Object.entries(cells).filter(([path]) => path.startsWith("goal.") === goal));
  if (Object.keys(of(true)).length > 0) {
    await edit(person, pass, of(true));
    await person.post(`/passes/${pass.id}/reveal`);
  }
  await edit(person, pass, of(false));
  return person.post(`/passes/${pass.id}/submit`);
}

import { describe, expect, test } from "vitest";
import { DEFAULT_SETTINGS } from "@/lib/domain/project/settings";
import { presets } from "@/lib/domain/rubric/presets";
import { unique } from "../support/client";
import { complete, makeProject, PASSWORD } from "../support/project";
import { ternaryCells, textRun } from "../support/runs";
import { withServer } from "./harness";

const server = withServer();
const nobody = () => server.admin.as();
const status = async (client, ...call) => (await client.attempt(...call)).status;
const account = { name: "Reviewer", password: PASSWORD };

describe("projects", () => {
  test("an admin creates one and becomes its lead and annotator; a lead cannot", async () => {
    const { lead } = await makeProject(server.admin, { team: ["lead"] });
    const body = { slug: unique("made"), name: "Made" };
    expect(await status(lead, "POST", "/projects", body)).toBe(403);

    await server.admin.patch(`/users/${lead.id}`, { admin: true });
    expect(await lead.post("/projects", body)).toMatchObject({
      ...body,
      workflow: "review",
      rubric: presets.ternary,
      settings: DEFAULT_SETTINGS,
      roles: ["annotator", "lead"],
    });
    expect((await lead.get(`/projects/${body.slug}/members`)).members).toMatchObject([{ id: lead.id }]);
    expect(await status(lead, "POST", "/projects", body)).toBe(409);
  });

  test("the admin token leads a project without being a member", async () => {
    const { slug } = await makeProject(server.admin, { team: [], rubric: "computer-use" });
    expect(await server.admin.get(`/projects/${slug}`)).toMatchObject({
      roles: ["lead"],
      rubric: { name: "computer-use" },
    });
    expect(await server.admin.get(`/projects/${slug}/members`)).toEqual({ members: [], next: null });
    const { id } = await server.admin.get("/me");
    expect(
      await status(server.admin, "PUT", `/projects/${slug}/members/${id}`, { roles: ["annotator"] }),
    ).toBe(404);
  });

  test.each([
    { slug: "new" },
    { slug: "Two Words" },
    { slug: "a/b" },
    { name: " " },
    { rubric: "other" },
    { settings: { gate: 1 } },
  ])("%j is refused by name", async (fault) => {
    const { status, body } = await server.admin.attempt("POST", "/projects", {
      slug: "fine",
      name: "Fine",
      ...fault,
    });
    expect([status, body.fields[0].field]).toEqual([422, Object.keys(fault)[0]]);
  });

  test("people see their own projects only, and only leads see or change the rest", async () => {
    const { slug, annotator } = await makeProject(server.admin, { team: ["annotator"] });
    const { lead: outsider } = await makeProject(server.admin, { team: ["lead"] });
    const mine = [{ slug, name: "Test project", roles: ["annotator"] }];
    expect((await annotator.get("/me")).projects).toEqual(mine);
    expect((await annotator.get("/projects")).projects).toEqual(mine);
    expect(await status(outsider, "GET", `/projects/${slug}`)).toBe(404);

    for (const [method, path, body] of [
      ["PATCH", "", { name: "Mine" }],
      ["GET", "/members"],
      ["PUT", `/members/${annotator.id}`, { roles: ["lead"] }],
      ["DELETE", `/members/${annotator.id}`],
      ["GET", "/invites"],
      ["POST", "/invites", { email: "other@example.test", roles: ["lead"] }],
    ]) {
      expect(await status(annotator, method, `/projects/${slug}${path}`, body)).toBe(403);
      expect(await status(outsider, method, `/projects/${slug}${path}`, body)).toBe(404);
    }
  });

  test("changes made at once all stand, and unknown keys change nothing", async () => {
    const { slug, lead } = await makeProject(server.admin, { team: ["lead"] });
    const path = `/projects/${slug}`;
    const changes = [
      { settings: { gatePercent: 10 } },
      { settings: { auditOneIn: 0 } },
      { guidelines: "# Read\n" },
    ];
    await Promise.all(changes.map((change) => lead.patch(path, change)));
    for (const fault of [
      { workflow: "single" },
      { settings: { gatePercnt: 1 } },
      { settings: { gatePercent: 101 } },
    ])
      expect(await status(lead, "PATCH", path, { name: "Renamed", ...fault })).toBe(422);
    expect(await lead.get(path)).toMatchObject({
      name: "Test project",
      guidelines: "# Read\n",
      settings: { ...DEFAULT_SETTINGS, gatePercent: 10, auditOneIn: 0 },
    });
  });

  test("a project is solo while one person alone works in the single workflow", async () => {
    const solo = async ({ lead, slug }) => (await lead.get(`/projects/${slug}`)).solo;
    const alone = await makeProject(server.admin, { workflow: "single", team: ["lead"] });
    expect(await solo(alone)).toBe(true);
    await alone.lead.post(`/projects/${alone.slug}/invites`, {
      email: `${unique("a")}@example.com`,
      roles: ["annotator"],
    });
    expect(await solo(alone)).toBe(false);
    expect(await solo(await makeProject(server.admin, { team: ["lead"] }))).toBe(false);
  });

  test("the propagation policy is fixed by the first submission", async () => {
    const { slug, annotator, claim } = await makeProject(server.admin, {
      team: ["annotator"],
      runs: [textRun("a")],
    });
    const set = (propagation) =>
      status(server.admin, "PATCH", `/projects/${slug}`, { settings: { propagation } });
    expect(await set("none")).toBe(200);
    await complete(annotator, await claim(annotator, "annotator"), ternaryCells([1, 1, 1]));
    expect([await set("propagate"), await set("none")]).toEqual([409, 200]);
    expect((await annotator.get(`/projects/${slug}`)).propagationLocked).toBe(true);
  });
});

describe("invitations", () => {
  const invite = (slug, email, roles = ["reviewer"]) =>
    server.admin.post(`/projects/${slug}/invites`, { email, roles });

  test("a link makes one account, and a bad attempt does not spend it", async () => {
    const { slug } = await makeProject(server.admin, { team: [] });
    const { code, url } = await invite(slug, " New.Reviewer@Example.test ");
    const accept = (body) => nobody().attempt("POST", `/invites/${code}/accept`, body);
    expect(new URL(url).pathname).toBe(`/invite/${code}`);
    expect((await accept({})).status).toBe(422);
    expect((await accept({ ...account, password: "short" })).status).toBe(422);

    const answers = await Promise.all([accept(account), accept(account), accept(account)]);
    expect(answers.filter(({ status }) => status === 200).map(({ body }) => body)).toEqual([
      {
        id: expect.any(String),
        name: "Reviewer",
        email: "new.reviewer@example.test",
        roles: ["reviewer"],
        project: slug,
      },
    ]);
    expect((await accept(account)).status).toBe(404);
    expect(await server.admin.get(`/projects/${slug}/invites`)).toEqual({ invites: [], next: null });
  });

  test("where the address has an account only that account accepts, and gains the roles", async () => {
    const { slug, lead, annotator } = await makeProject(server.admin, { team: ["lead", "annotator"] });
    const path = `/invites/${(await invite(slug, annotator.email.toUpperCase())).code}/accept`;
    const other = { name: "Other", password: "another password" };
    expect(await status(nobody(), "POST", path, other)).toBe(401);
    expect(await status(lead, "POST", path, other)).toBe(403);
    expect(await annotator.post(path, other)).toMatchObject({
      name: "annotator",
      roles: ["annotator", "reviewer"],
    });
    expect(await status(nobody(), "POST", "/tokens", { email: annotator.email, password: PASSWORD })).toBe(
      200,
    );
  });

  test("an expired or revoked link is dead, and only its own project can revoke it", async () => {
    const { slug, lead } = await makeProject(server.admin, { team: ["lead"] });
    const elsewhere = await makeProject(server.admin, { team: ["lead"] });
    const [expired, revoked] = [
      await invite(slug, "late@example.test"),
      await invite(slug, "gone@example.test"),
    ];
    await server.runtime.db.invite.update({ where: { id: expired.id }, data: { expiresAt: new Date(0) } });
    expect(await status(elsewhere.lead, "DELETE", `/projects/${elsewhere.slug}/invites/${revoked.id}`)).toBe(
      404,
    );
    await lead.delete(`/projects/${slug}/invites/${revoked.id}`);

    expect((await lead.get(`/projects/${slug}/invites`)).invites).toMatchObject([
      { email: "late@example.test", expired: true },
    ]);
    for (const { code } of [expired, revoked])
      expect(await status(nobody(), "POST", `/invites/${code}/accept`, account)).toBe(404);
  });
});

describe("members", () => {
  test("losing a role releases the work held in it, and only then", async () => {
    const { slug, lead, annotator, claim } = await makeProject(server.admin, {
      team: ["lead", "annotator"],
      runs: [textRun("a")],
    });
    const { taskId } = await claim(annotator, "annotator");
    const stateWith = async (roles) => {
      await lead.put(`/projects/${slug}/members/${annotator.id}`, { roles });
      return (await lead.get(`/tasks/${taskId}`)).state;
    };
    expect(await stateWith(["annotator", "auditor", "reviewer"])).toBe("annotating");
    expect(await stateWith(["annotator", "reviewer"])).toBe("annotating");
    expect(await stateWith(["reviewer"])).toBe("queued");
  });

  test("a removed member loses access, work and unused invitations at once", async () => {
    const { slug, lead, annotator, claim } = await makeProject(server.admin, {
      team: ["lead", "annotator"],
      runs: [textRun("a")],
    });
    const pass = await claim(annotator, "annotator");
    const { code } = await lead.post(`/projects/${slug}/invites`, {
      email: annotator.email,
      roles: ["auditor"],
    });
    await lead.delete(`/projects/${slug}/members/${annotator.id}`);

    expect(await status(annotator, "GET", `/projects/${slug}`)).toBe(404);
    expect(await status(annotator, "GET", `/passes/${pass.id}`)).toBe(404);
    expect(await status(annotator, "POST", `/invites/${code}/accept`)).toBe(404);
    expect((await lead.get(`/tasks/${pass.taskId}`)).state).toBe("queued");
    const event = await server.runtime.db.event.findFirst({
      where: { type: "member.removed", project: { slug } },
    });
    expect(event).toMatchObject({ actorId: lead.id, data: { userId: annotator.id } });
  });

  test("only an admin adds someone without an invitation", async () => {
    const { slug, lead } = await makeProject(server.admin, { team: ["lead"] });
    const { auditor } = await makeProject(server.admin, { team: ["auditor"] });
    const path = `/projects/${slug}/members/${auditor.id}`;
    expect(await status(lead, "PUT", path, { roles: ["auditor"] })).toBe(404);
    expect(await status(server.admin, "PUT", path, { roles: [] })).toBe(422);
    await server.admin.put(path, { roles: ["auditor", "auditor"] });
    expect((await auditor.get(`/projects/${slug}`)).roles).toEqual(["auditor"]);
  });
});

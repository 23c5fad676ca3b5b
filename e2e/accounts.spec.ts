import { unique } from "../tests/support/client";
import { makeProject, PASSWORD } from "../tests/support/project";
import { startServer } from "../tests/support/server-process";
import { expect, test } from "./support/test";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const accountMenu = (page) => page.getByRole("button", { name: /^Account: / });
const sessionCookie = async (page) =>
  (await page.context().cookies()).find(({ name }) => name === "goldstep.session");

async function submit(page, fields, action) {
  for (const [label, value] of Object.entries(fields))
    await page.getByLabel(label, { exact: true }).fill(value);
  await button(page, action).click();
}

async function newAdmin(admin) {
  const project = await makeProject(admin, { team: ["lead", "annotator"], rubric: "computer-use" });
  await admin.patch(`/users/${project.lead.id}`, { admin: true });
  return project;
}

test("a fresh instance leads from the printed link to the first project", async ({ pageOf }) => {
  const server = await startServer();
  try {
    const page = await pageOf(null, { baseURL: server.url });
    await page.goto("/");
    await expect(page.getByText("open the setup link printed in the terminal")).toBeVisible();
    await page.goto(server.setupUrl);
    await submit(page, { Name: "Admin", Email: "admin@example.test", Password: PASSWORD }, "Create account");
    await expect(page.getByRole("heading", { name: "Create your first project" })).toBeVisible();
    await page.goto(server.setupUrl);
    await expect(page.getByRole("heading", { name: "This link no longer works" })).toBeVisible();
  } finally {
    await server.stop();
  }
});

for (const host of ["127.0.0.1", "localhost"]) {
  test(`signing in on ${host} returns to the page that was asked for`, async ({ admin, pageOf, baseURL }) => {
    const { slug, annotator } = await makeProject(admin, { team: ["annotator"] });
    const page = await pageOf(null, { baseURL: baseURL.replace("127.0.0.1", host) });
    await page.goto(`/projects/${slug}/guidelines`);
    await submit(page, { Email: annotator.email, Password: "wrong" }, "Sign in");
    await expect(page.getByText("The email address or the password is wrong.")).toBeVisible();
    await submit(page, { Password: PASSWORD }, "Sign in");
    await expect(page.getByRole("heading", { name: "Guidelines" })).toBeVisible();
    expect(await sessionCookie(page)).toMatchObject({
      domain: host,
      httpOnly: true,
      secure: false,
      sameSite: "Lax",
    });

    await expect(page.getByRole("navigation", { name: "Project" }).getByRole("link")).toHaveText([
      "Overview",
      "Guidelines",
      "My results",
    ]);
    const before = (await sessionCookie(page)).expires;
    await page.goto(`/projects/${slug}/members`);
    await expect(page.getByText("This page is for the project's leads")).toBeVisible();
    await expect.poll(async () => (await sessionCookie(page)).expires).toBeGreaterThan(before);

    await accountMenu(page).click();
    await page.getByRole("menuitem", { name: "Sign out" }).click();
    await expect(page).toHaveURL("/signin");
    expect((await page.request.get("/api/v1/me")).status()).toBe(401);
  });
}

test("behind an https proxy the session cookie is Secure", async ({ admin, baseURL }) => {
  const { annotator } = await makeProject(admin, { team: ["annotator"] });
  const proxied = { "x-forwarded-proto": "https" };
  const csrf = await fetch(`${baseURL}/api/auth/csrf`, { headers: proxied });
  const answer = await fetch(`${baseURL}/api/auth/callback/credentials`, {
    method: "POST",
    headers: {
      ...proxied,
      cookie: csrf.headers
        .getSetCookie()
        .map((each) => each.split(";")[0])
        .join("; "),
    },
    body: new URLSearchParams({
      ...(await csrf.json()),
      email: annotator.email,
      password: PASSWORD,
      json: "true",
    }),
  });
  expect(answer.headers.getSetCookie()).toContainEqual(
    expect.stringMatching(/^goldstep\.session=.*; Secure/),
  );
});

test("a locked-out person is told how long to wait, and a reset link lets them in", async ({
  admin,
  pageOf,
}) => {
  const { lead, annotator } = await newAdmin(admin);
  for (let count = 0; count < 10; count++)
    await admin.as().attempt("POST", "/tokens", { email: annotator.email, password: "wrong" });
  const page = await pageOf(null);
  await page.goto("/signin");
  const answer = page.waitForResponse("**/callback/credentials");
  await submit(page, { Email: annotator.email, Password: PASSWORD }, "Sign in");
  expect([(await answer).status(), (await answer).headers()["retry-after"]]).toEqual([
    429,
    expect.stringMatching(/^\d+$/),
  ]);
  await expect(page.getByText(/Try again in \d+ minutes/)).toBeVisible();

  const admins = await pageOf(lead);
  await admins.goto("/admin");
  await admins.getByLabel("Find a person").fill(annotator.email);
  await button(admins.getByRole("row", { name: annotator.email }), "Actions for annotator").click();
  await admins.getByRole("menuitem", { name: "Reset password" }).click();
  await button(admins, "Create reset link").click();
  await page.goto(await admins.getByLabel("Reset link").inputValue());
  await submit(page, { "New password": "a new password" }, "Set password");
  await expect(accountMenu(page)).toBeVisible();
});

test("an admin creates a project, and a newcomer and a colleague join it by link", async ({
  admin,
  pageOf,
}) => {
  const { lead, annotator } = await newAdmin(admin);
  const [page, guest] = [await pageOf(lead), await pageOf(null)];
  const slug = unique("runs");
  await page.goto("/projects/new");
  await page.getByRole("radio", { name: /^Computer use/ }).check();
  await submit(page, { Name: slug.replace("runs-", "Runs ") }, "Create project");
  await expect(page).toHaveURL(`/projects/${slug}/import`);
  expect((await lead.get(`/projects/${slug}`)).rubric.name).toBe("computer-use");

  await page.getByRole("link", { name: "Team", exact: true }).click();
  async function openInvitation(email) {
    await button(page, "Invite").click();
    await page.getByRole("checkbox", { name: "Reviewer" }).check();
    await submit(page, { Email: email }, "Create link");
    await guest.goto(await page.getByLabel("Invitation link").inputValue());
    await button(page, "Done").click();
  }
  await openInvitation(`${unique("reviewer")}@example.test`);
  await submit(guest, { Name: "Reviewer", Password: PASSWORD }, "Join project");
  await expect(accountMenu(guest)).toHaveAccessibleName("Account: Reviewer");

  await openInvitation(annotator.email);
  await button(guest, "Sign out and continue").click();
  await submit(guest, { Password: PASSWORD }, "Sign in and join");
  await expect(accountMenu(guest)).toHaveAccessibleName("Account: annotator");
  expect((await annotator.get(`/projects/${slug}`)).roles).toEqual(["annotator", "reviewer"]);

  await page.reload();
  await button(page, "Remove annotator").click();
  await button(page, "Remove member").click();
  await expect(page.getByRole("table", { name: "Members" }).getByRole("row")).toHaveCount(3);
  await guest.goto(`/projects/${slug}`);
  await expect(guest.getByText("Project not found")).toBeVisible();
});

test("changing the password keeps this session and ends the other", async ({ admin, pageOf }) => {
  const { annotator } = await makeProject(admin, { team: ["annotator"] });
  const [page, other] = [await pageOf(annotator), await pageOf(annotator)];
  await Promise.all([page.goto("/account"), other.goto("/account")]);
  await expect(other.getByRole("table", { name: "API tokens" })).toBeVisible();
  await submit(page, { "Current password": PASSWORD, "New password": "a new password" }, "Change password");
  await expect(page.getByText("Password changed")).toBeVisible();

  await button(other, "Save name").click();
  await expect(other).toHaveURL("/signin?next=%2Faccount");

  await button(page, "New token").click();
  await submit(page, { "Token name": "Nightly" }, "Create token");
  const script = admin.as(await page.getByLabel("Token", { exact: true }).inputValue());
  expect((await script.get("/me")).id).toBe(annotator.id);
  await button(page, "Done").click();
  await button(page, "Revoke Nightly").click();
  await button(page, "Revoke").click();
  await expect.poll(async () => (await script.attempt("GET", "/me")).status).toBe(401);
});

test("a lead changes settings and writes guidelines, whose draft survives a reload", async ({
  admin,
  pageOf,
}) => {
  const { slug, lead } = await makeProject(admin, { team: ["lead"] });
  const page = await pageOf(lead);
  await page.goto(`/projects/${slug}/settings`);
  await expect(page.getByText("Below 20 steps, one differing label sends a task back.")).toBeVisible();
  await submit(page, { "Disagreement allowed": "12.5" }, "Save settings");
  await expect(page.getByText("Settings saved")).toBeVisible();
  await expect(page.getByText("Below 8 steps")).toBeVisible();

  await page.goto(`/projects/${slug}/guidelines`);
  await button(page, "Edit").click();
  await page.getByRole("textbox", { name: "Guidelines" }).fill("A repeat is **wrong**.");
  await page.reload();
  await button(page, "Preview").click();
  await expect(page.locator("strong")).toHaveText("wrong");
  await button(page, "Save guidelines").click();
  await expect(button(page, "Edit")).toBeVisible();
  expect(await lead.get(`/projects/${slug}`)).toMatchObject({
    guidelines: "A repeat is **wrong**.",
    settings: { gatePercent: 12.5 },
  });
});

test("a page runs only scripts with its nonce, which is new each time", async ({ page }) => {
  const policyOf = (response) => response.headers()["content-security-policy"];
  const first = policyOf(await page.request.get("/signin"));
  expect(first).toMatch(/script-src 'nonce-[^']+' 'strict-dynamic';.*frame-ancestors 'none'/);

  // As if someone's text had reached the document as markup.
  await page.route("/signin", async (route) => {
    const response = await route.fetch();
    const planted = "<script>document.body.dataset.ran='yes'</script></body>";
    await route.fulfill({ response, body: (await response.text()).replace("</body>", planted) });
  });
  const refusal = page.waitForEvent("console", (message) => /Content Security Policy/.test(message.text()));
  expect(policyOf(await page.goto("/signin"))).not.toBe(first);
  await refusal;
  await expect(button(page, "Sign in")).toBeVisible();
  await expect(page.locator("html")).toHaveClass(/light/);
  await expect(page.locator("body")).not.toHaveAttribute("data-ran");
});

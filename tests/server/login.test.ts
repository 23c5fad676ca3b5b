import { readFileSync, statSync, writeFileSync } from "node:fs";
import { PassThrough } from "node:stream";
import { beforeAll, beforeEach, expect, test, vi } from "vitest";
import { connected, findServer } from "@/lib/cli/connection";
import { logIn } from "@/lib/cli/login";
import { loginsFile, readLogins } from "@/lib/cli/logins";
import { logOut } from "@/lib/cli/logout";
import { resetPassword } from "@/lib/cli/reset-password";
import { api } from "@/lib/client/api";
import { handle } from "@/lib/server/http/handle";
import { folderWith } from "../support/files";
import { addMember, makeProject } from "../support/project";
import { withServer } from "./harness";

const ORIGIN = "https://goldstep.test";
const server = withServer();
let lead, slug, shown;

beforeAll(async () => {
  ({ lead, slug } = await makeProject(server.admin, { team: ["lead"] }));
});

beforeEach(() => {
  vi.stubEnv("XDG_CONFIG_HOME", folderWith({}));
  vi.stubEnv("GOLDSTEP_URL", "");
  vi.stubGlobal("fetch", (url, init) => handle(new Request(url, init)));
  shown = "";
  vi.spyOn(process.stderr, "write").mockImplementation((text) => Boolean((shown += text)));
  vi.spyOn(console, "error").mockImplementation((text) => (shown += text));
});

function give(text, isTTY) {
  const input = Object.assign(new PassThrough(), { isTTY });
  input.end(text);
  vi.spyOn(process, "stdin", "get").mockReturnValue(input);
}

function byPassword(password = lead.password) {
  give(`${lead.email}\r${password}\r`, true);
  return logIn(ORIGIN, {});
}

const statusOf = async (token) => (await lead.as(token).attempt("GET", "/me")).status;

test("a password is never shown, and its token is kept for the owner alone until logout revokes it", async () => {
  await byPassword();
  const [{ token }] = await readLogins();
  expect(shown).toContain(`Logged in to ${ORIGIN} as ${lead.email}`);
  expect(shown).not.toContain(token);
  expect(shown + readFileSync(loginsFile())).not.toContain(lead.password);
  expect(statSync(loginsFile()).mode & 0o777).toBe(0o600);
  expect(await statusOf(token)).toBe(200);

  await logOut(undefined, {});
  expect([await readLogins(), await statusOf(token), await statusOf(lead.token)]).toEqual([[], 401, 200]);
});

test("a kept token comes last, and goes only to its own server", async () => {
  await byPassword();
  const [{ token }] = await readLogins();
  const data = folderWith({});
  vi.spyOn(process, "cwd").mockReturnValue(data);
  for (const where of [{ data: "data" }, { url: `${ORIGIN}/projects`, data }])
    expect(await findServer(where)).toMatchObject({ origin: ORIGIN, token });
  await expect(findServer({ data: "mistyped" })).rejects.toThrow("no readable admin token");
  for (const url of ["https://other.test", "http://goldstep.test", `${ORIGIN}:8443`, "http://127.0.0.1:3000"])
    await expect(findServer({ url, data })).rejects.toThrow("goldstep login");
  await expect(findServer({ data: folderWith({ url: "http://127.0.0.1:3000" }) })).rejects.toThrow();

  expect(await findServer({ token: "own", data })).toEqual({ origin: "http://127.0.0.1:3000", token: "own" });
  const served = folderWith({ url: ORIGIN, "admin-token": "local" });
  expect(await findServer({ data: served })).toEqual({ origin: ORIGIN, token: "local" });
});

test("a token is read from standard input, and replaces the one that a password made", async () => {
  await byPassword();
  const [earlier] = await readLogins();
  const { token } = await lead.post("/tokens", {});
  give(`${token}\n`, false);
  await logIn(ORIGIN, { withToken: true });
  expect(await readLogins()).toMatchObject([{ origin: ORIGIN, token }]);
  expect(await statusOf(earlier.token)).toBe(401);
});

test("a refusal keeps nothing, and says what to do", async () => {
  await expect(byPassword("not the passphrase")).rejects.toThrow("--with-token");
  give("gs_unknown", false);
  await expect(logIn(ORIGIN, { withToken: true })).rejects.toThrow("refused the token");
  give(lead.password, false);
  await expect(logIn(ORIGIN, { email: lead.email })).rejects.toThrow("only read from a terminal");
  give(`${lead.email}\r\x03`, true);
  await expect(logIn(ORIGIN, {})).rejects.toThrow("Cancelled");
  expect(await readLogins()).toEqual([]);
});

test("a token that could not be revoked stays until it is forgotten", async () => {
  await byPassword();
  vi.stubGlobal("fetch", async () => new Response("Bad gateway", { status: 502 }));
  await expect(logOut(ORIGIN, {})).rejects.toThrow("still kept");
  expect(await readLogins()).toHaveLength(1);
  await logOut(ORIGIN, { forget: true });
  expect(await readLogins()).toEqual([]);

  writeFileSync(loginsFile(), '[{"token": "gs_secret"');
  await expect(readLogins()).rejects.toThrow(/^(?!.*gs_secret).*cannot be read/);
});

test("the token of a data folder cannot be logged out", async () => {
  expect((await server.admin.attempt("DELETE", "/tokens/current")).status).toBe(404);
});

test("a wrong project is answered with the right ones, and a 404 inside one is left as it is", async () => {
  const options = { url: ORIGIN, token: lead.token, data: "data" };
  const ask = (project, route, input) => connected({ ...options, project }, (to) => api(route, input, to));
  await expect(ask("typo", "GET /projects/{slug}", { slug: "typo" })).rejects.toThrow(`Yours: ${slug}.`);
  await expect(ask(slug, "GET /imports/{id}", { id: "gone" })).rejects.toMatchObject({ status: 404 });
});

test("the data folder's token alone gets the only admin a new password", async () => {
  const person = await addMember(server.admin, slug, ["lead"]);
  await server.admin.patch(`/users/${person.id}`, { admin: true });
  const data = folderWith({ url: ORIGIN, "admin-token": server.admin.token });
  const printed = vi.spyOn(console, "log").mockImplementation(() => {});
  await expect(resetPassword("lead", { data })).rejects.toThrow(`Its admins: ${person.email}.`);
  await expect(resetPassword(person.email, { data, token: lead.token })).rejects.toMatchObject({
    status: 403,
  });

  await resetPassword(person.email.toUpperCase(), { data });
  const [nobody, password] = [lead.as(), "a new passphrase"];
  await nobody.post(`/resets/${printed.mock.lastCall[0].split("/reset/")[1]}`, { password });
  expect(await statusOf((await nobody.post("/tokens", { email: person.email, password })).token)).toBe(200);
});

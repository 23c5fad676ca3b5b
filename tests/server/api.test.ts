import { expect, test } from "vitest";
import { contracts } from "@/lib/contracts/routes";
import { makeProject } from "../support/project";
import { bookingRun, textRun } from "../support/runs";
import { withServer } from "./harness";

const server = withServer();

test("the OpenAPI document describes every route", async () => {
  const { openapi, paths } = await server.admin.as().get("/openapi.json");
  const described = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
  );
  expect([openapi, described.toSorted()]).toEqual(["3.1.0", Object.keys(contracts).toSorted()]);
  const claims = paths["/projects/{slug}/claims"].post;
  expect(claims.requestBody.content["application/json"].schema.required).toEqual(["role"]);
  expect(Object.keys(claims.responses)).toEqual(["200", "204", "default"]);
});

test.each([
  ["GET", "/nowhere", undefined, 404],
  ["GET", "/tasks/%E0%A4%A", undefined, 404],
  ["GET", "/tasks/a%00b", undefined, 404],
  ["DELETE", "/projects", undefined, 405],
  ["POST", "/projects", "{not json", 400],
  ["POST", "/projects", "[".repeat(200_000) + "]".repeat(200_000), 400],
  ["POST", "/projects", { slug: 7 }, 422],
  ["POST", "/projects", " ".repeat(17 * 1024 ** 2), 413],
])("%s %s with a bad request (%#) gets a problem document", async (method, path, body, status) => {
  const answer = await server.admin.attempt(method, path, body);
  expect(answer.headers.get("content-type")).toBe("application/problem+json");
  expect(answer.body).toMatchObject({ status, detail: expect.any(String) });
});

test("an image comes whole or as a thumbnail, and only through a task that holds it", async () => {
  const { slug } = await makeProject(server.admin, {
    runs: [await bookingRun("seen"), textRun("plain")],
    team: [],
  });
  const [seen, plain] = (await server.admin.get(`/projects/${slug}/tasks`)).tasks;
  const path = (await server.admin.get(`/tasks/${seen.id}/steps/0`)).before.url.replace("/api/v1", "");
  const types = await Promise.all(
    [path, `${path}?width=160`].map(async (each) =>
      (await server.admin.request("GET", each)).headers.get("content-type"),
    ),
  );
  expect(types).toEqual(["image/png", "image/webp"]);
  expect((await server.admin.attempt("GET", path.replace(seen.id, plain.id))).status).toBe(404);
});

test("long text is cut in the run, whole in its step, and found by search", async () => {
  const text = `${"filler ".repeat(20_000)}the (needle)\0 at the end`;
  const run = textRun("long", 2);
  run.steps[1].actions[0].result.text = text;
  const { slug } = await makeProject(server.admin, { runs: [run], team: [] });
  const [{ id }] = (await server.admin.get(`/projects/${slug}/tasks`)).tasks;
  expect((await server.admin.get(`/tasks/${id}/run`)).run.steps.map(({ clipped }) => clipped)).toEqual([
    undefined,
    true,
  ]);
  expect((await server.admin.get(`/tasks/${id}/steps/1`)).actions[0].result.text).toBe(text);
  expect((await server.admin.get(`/tasks/${id}/search?text=(NEEDLE)`)).matches).toMatchObject([{ step: 1 }]);
});

test("the task list pages, filters and searches", async () => {
  const { slug } = await makeProject(server.admin, {
    runs: ["a", "b", "100%"].map((id) => textRun(id)),
    team: [],
  });
  const list = (query) => server.admin.get(`/projects/${slug}/tasks?${query}`);
  const first = await list("limit=2");
  const ids = ({ tasks }) => tasks.map(({ trajectoryId }) => trajectoryId);
  expect([ids(first), ids(await list(`cursor=${first.next}`))]).toEqual([["a", "b"], ["100%"]]);
  expect([ids(await list("search=%25")), ids(await list("state=approved"))]).toEqual([["100%"], []]);
});

test("a missing input is named, with where it goes", async () => {
  const detail = async (path, body) =>
    JSON.parse((await server.admin.attempt("POST", path, body)).text).detail;
  expect(await detail("/projects/any/imports", "{}")).toBe("name: This is required, in the query string.");
  expect(await detail("/projects", { slug: "any", rubric: "ternary" })).toBe(
    "name: This is required, in the body.",
  );
});

import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { mockHost } from "@/lib/formats/remote/fixtures/mock-host";
import { importJob } from "@/lib/server/imports/jobs";
import { png } from "../support/files";
import { textRun } from "../support/runs";
import { withServer } from "./harness";
import { importTools, PATIENT } from "./import-support";

const server = withServer({ GOLDSTEP_LOG_LEVEL: "silent" });
const { act, notices, project, settle } = importTools(server);

let image;
beforeAll(async () => void (image = await png(30, 20)));

const allow = (source) => server.admin.post("/image-sources", { source });
const runAt = (...addresses) => ({ goal: "Look", steps: addresses.map((before) => ({ before })) });
const serveImage = (_, response) => response.end(image);

test("only admins edit the list, which takes only the start of an address", async () => {
  const { lead } = await project({ team: ["lead"] });
  expect((await lead.attempt("POST", "/image-sources", { source: "s3://runs" })).status).toBe(403);
  await allow("s3://runs/");
  expect(await allow("s3://runs")).toEqual({ sources: ["s3://runs"], s3: false });
  expect((await server.admin.attempt("POST", "/image-sources", { source: "runs" })).status).toBe(422);
  expect((await server.admin.delete("/image-sources?source=s3://runs")).sources).toEqual([]);
});

test("a signed address reaches the store unchanged and once, and the image loads after it has expired", async () => {
  const path = "/o/runs%2F1.png?credential=id%2F2026%2Fs3&signature=a%2Bb%3D";
  let expired = false;
  const { origin, asked } = await mockHost(({ url }, response) =>
    url === path && !expired ? response.end(image) : response.writeHead(403).end(),
  );
  await allow(`${origin}/o`);
  const { slug, preview } = await project();
  const job = await preview(runAt(origin + path), { ...runAt(origin + path), goal: "Look again" });
  expired = true;
  expect((await act(job, "commit")).summary).toMatchObject({ added: 2, warnings: 0 });
  expect(asked).toEqual([path]);

  const [task] = (await server.admin.get(`/projects/${slug}/tasks`)).tasks;
  const { url } = (await server.admin.get(`/tasks/${task.id}/run`)).run.steps[0].before;
  const loaded = await server.admin.request("GET", url.replace("/api/v1", ""));
  expect(Buffer.from(await loaded.arrayBuffer())).toEqual(image);
});

test("a host that is not allowed is not called, and its signature is kept nowhere", async () => {
  const { origin, asked } = await mockHost(serveImage);
  const { slug, send, preview } = await project();
  const run = runAt(`${origin}/1.png?signature=secret`);
  const job = await send(run);
  const [{ cause }] = await notices(job);
  expect(cause).toContain(`Image ${origin}/1.png: the address is not allowed. An admin can allow ${origin},`);
  const steps = await server.runtime.db.step.findMany({ where: { trajectory: { project: { slug } } } });
  expect(steps.map(({ body }) => JSON.parse(body).before)).toEqual([`missing:${origin}/1.png`]);
  expect([cause.includes("secret"), asked]).toEqual([false, []]);

  await act(job, "undo");
  const again = await preview(run);
  await allow(origin);
  expect([again.summary.warnings, (await act(again, "preview")).summary.warnings]).toEqual([1, 0]);
});

test("a retry adds no duplicate, whichever fetches succeed and however they are signed", async () => {
  const { origin } = await mockHost(({ url }, response) =>
    url.endsWith("fresh") ? response.end(image) : response.writeHead(403).end(),
  );
  await allow(origin);
  const { send, counts } = await project();
  const runs = (first, second) => [
    runAt(`${origin}/1.png?${first}`, `${origin}/2.png?${second}`),
    { ...runAt(`${origin}/3.png?${first}`), id: "named" },
  ];
  expect((await send(...runs("fresh", "stale"))).summary).toMatchObject({ added: 2, warnings: 1 });
  for (const signatures of [
    ["fresh", "fresh"],
    ["stale", "stale"],
  ])
    expect((await send(...runs(...signatures))).summary).toMatchObject({
      added: 0,
      duplicates: 2,
      problems: 0,
    });
  expect((await counts()).tasks).toBe(2);
});

test("a resumed import fetches nothing again and keeps its order", async () => {
  const { origin, asked } = await mockHost(({ url }, response) =>
    url === "/gone" ? response.writeHead(404).end() : response.end(image),
  );
  await allow(origin);
  const { blobs } = server.runtime;
  const { put } = blobs;
  let failed = false;
  const spy = vi.spyOn(blobs, "put").mockImplementation(async (key, content) => {
    await put(key, content);
    if (failed || !asked.includes("/last")) return;
    failed = true;
    throw new Error("disk full");
  });
  onTestFinished(() => spy.mockRestore());

  const { slug, upload } = await project();
  const runs = [
    { ...runAt(`${origin}/first`, `${origin}/gone`), id: "first" },
    ...Array.from({ length: 100 }, (_, index) => textRun(`run-${index}`)),
    { ...runAt(`${origin}/first`, `${origin}/gone`, `${origin}/last`), id: "last" },
  ];
  const job = await upload(runs);
  await importJob.run({ id: job.id }).catch((error) => expect(error.message).toBe("disk full"));
  expect((await settle(job)).summary).toMatchObject({ added: 102, duplicates: 0, warnings: 2 });
  expect([failed, asked]).toEqual([true, ["/first", "/gone", "/last"]]);
  const { tasks } = await server.admin.get(`/projects/${slug}/tasks?limit=200`);
  expect(tasks.map(({ trajectoryId }) => trajectoryId)).toEqual(runs.map(({ id }) => id));
});

test("cancelling hangs up on a host that is keeping the import waiting", async () => {
  const hungUp = vi.fn();
  const { origin, asked } = await mockHost((_, response) => response.on("close", hungUp));
  await allow(origin);
  const job = await (await project()).upload([runAt(`${origin}/1`, `${origin}/2`)]);
  const worker = importJob.run({ id: job.id });
  await vi.waitFor(() => expect(asked).toHaveLength(1), PATIENT);
  await server.admin.post(`/imports/${job.id}/cancel`);
  await vi.waitFor(() => expect(hungUp).toHaveBeenCalled(), PATIENT);
  await worker;
  expect([(await settle(job)).status, asked]).toEqual(["cancelled", ["/1"]]);
});

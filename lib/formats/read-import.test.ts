import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { DEFAULT_LIMITS } from "@/lib/domain/limits";
import { listNeighbours } from "./read-import";
import { folderWith, lines, png, readAll, zipOf } from "@/tests/support/files";

const image = await png(20, 10);
const run = (...images) => ({ goal: { text: "Go\0\ud800" }, steps: images.map((before) => ({ before })) });

test("a folder, its zip, a nested zip, gzip and converted output give one hash and id", async () => {
  const files = {
    "運行/RUN.JSONL": lines(run("é.png")),
    "運行/e\u0301.PNG": image,
    "__MACOSX/a.json": "x",
    ".b.json": "x",
  };
  const putImage = async ({ mime, bytes }) => `data:${mime};base64,${bytes.toString("base64")}`;
  const [first] = (await readAll(folderWith(files), { putImage })).run;
  const zip = await zipOf(files);
  const converted = gzipSync(lines({ ...first.trajectory, id: undefined }));
  const found = await readAll(
    folderWith({ "a.zip": zip, "b.ZIP": await zipOf({ "c.zip": zip }), "d.jsonl.gz": converted }),
  );
  expect(found.problem).toEqual([]);
  expect(found.run.map(({ file }) => file)).toEqual([
    "a.zip/運行/RUN.JSONL",
    "b.ZIP/c.zip/運行/RUN.JSONL",
    "d.jsonl.gz",
  ]);
  const { id } = first.trajectory;
  for (const item of found.run) {
    expect(item).toMatchObject({
      contentHash: first.contentHash,
      ownId: false,
      warnings: [],
      trajectory: { id, goal: run().goal },
    });
  }
  expect(found.run.at(-1).progress).toBeCloseTo(1);
});

test("nothing outside the import is read, and no bad image passes for a stored one", async () => {
  const root = folderWith({
    "out.png": image,
    "in/ok.png": image,
    "in/lfs.png": "version https://git-lfs.github.com/spec/v1",
  });
  symlinkSync(join(root, "out.png"), join(root, "in/link.png"));
  symlinkSync(root, join(root, "in/up"));
  const bad = [
    "../out.png",
    join(root, "out.png"),
    "link.png",
    "up/out.png",
    "lfs.png",
    "sha256:1",
    "https://a.invalid/a.png",
    "data:image/svg+xml,<svg/>",
  ];
  symlinkSync(
    join(folderWith({ "a.json": lines(run("ok.png", ...bad)) }), "a.json"),
    join(root, "in/a.json"),
  );
  const [{ trajectory, warnings }] = (await readAll(join(root, "in/a.json"))).run;
  expect(trajectory.steps.map(({ before }) => before.split(":")[0])).toEqual([
    "sha256",
    ...bad.map(() => "missing"),
  ]);
  expect(warnings).toHaveLength(bad.length);
  expect((await readAll(join(root, "in"))).run).toEqual([]);
});

test("a lone file lists what it reads, and `only` reads it as such", async () => {
  const files = {
    "a/run.json": lines(run("shots/0.png", "../1.png")),
    "a/shots/0.png": image,
    "1.png": image,
    "b.json": lines(run()),
  };
  expect(await listNeighbours(join(folderWith(files), "a/run.json"), { limits: DEFAULT_LIMITS })).toEqual([
    "shots/0.png",
  ]);
  const found = await readAll(join(folderWith({ upload: await zipOf(files) }), "upload"), {
    only: "a/run.json",
  });
  expect(found.run).toMatchObject([{ warnings: ["Image ../1.png: the path leaves the import."] }]);
});

test.each([
  ["uploadBytes", "UPLOAD_BYTES"],
  ["trajectoryBytes", "TRAJECTORY_BYTES"],
  ["steps", "STEPS"],
  ["jsonDepth", "JSON_DEPTH"],
  ["imagePixels", "IMAGE_PIXELS"],
  ["expandedBytes", "EXPANDED_BYTES"],
  ["noteChars", "NOTE_CHARS"],
])("refuses input past %s", async (limit, setting) => {
  const record = { ...run("0.png", "0.png"), gold: { cells: { "run.result": { value: 1, note: "ok" } } } };
  const root = folderWith({ "a.zip": await zipOf({ "a.json": lines(record), "0.png": image }) });
  const found = await readAll(root, { limits: { ...DEFAULT_LIMITS, [limit]: 1 } });
  expect(found).toMatchObject({
    run: [],
    problem: [{ cause: expect.stringContaining(`GOLDSTEP_MAX_${setting}`) }],
  });
});

test("unknown and ambiguous input is named, and a format settles it", async () => {
  const both = { ...run(), messages: [{ role: "user", content: "Hi" }] };
  const root = folderWith({ "other.json": '{"colour":1}', "both.json": lines(both) });
  expect((await readAll(join(root, "other.json"))).problem[0].cause).toMatch(/keys colour.*osworld/);
  expect(await readAll(root)).toMatchObject({
    problem: [{ file: "both.json", line: 1, cause: expect.stringContaining("goldstep or openai-chat") }],
    skipped: [{ file: "other.json" }],
  });
  expect(
    (await readAll(join(root, "both.json"), { format: "openai-chat" })).run[0].trajectory.goal.text,
  ).toBe("Hi");
});

test("a failure to store an image ends the import", async () => {
  const root = folderWith({ "a.json": lines(run("0.png")), "0.png": image });
  await expect(readAll(root, { putImage: () => Promise.reject(new Error("Disk full")) })).rejects.toThrow(
    "Disk full",
  );
});

test("a role is read loosely, and an unknown one or a missing goal is a warning", async () => {
  const messages = [
    { role: "critic", content: "Hm" },
    { role: " Assistant ", content: "Hi" },
  ];
  const [{ trajectory, warnings }] = (await readAll(folderWith({ "a.json": lines({ messages }) }))).run;
  expect(trajectory).toMatchObject({ context: [{ name: "critic", text: "Hm" }], steps: [{ message: "Hi" }] });
  expect(warnings).toEqual([expect.stringContaining('"critic" is unknown'), "The run has no goal."]);
});

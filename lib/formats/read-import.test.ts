import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test, vi } from "vitest";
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

const strangers = {
  "table.csv": ["id,goal\n1,Go\n", "a CSV or TSV table"],
  "picture.png": [image, "an image"],
  "paper.pdf": ["%PDF-1.7\n", "a PDF document"],
  "rows.parquet": ["PAR1\0\0", "a Parquet table"],
  "notes.txt": ["Well, it ran.\nThen, it did not.\n", "plain text"],
  "log.txt": ["[INFO] started\n", "plain text"],
  "page.json": ["<!doctype html>", "HTML or XML"],
  "tsconfig.json": ['{\n  // A comment\n  "a": 1\n}', "text with comments"],
  "large.EVAL": ["version https://git-lfs.github.com/spec/v1\n", "a Git LFS pointer"],
  "atoms.traj": ["- of Ulm\0\0\0", "binary data"],
  "runs.tar.gz": [gzipSync(`${"\0".repeat(257)}ustar`), "a tar archive"],
  "metrics.jsonl": ['{"loss":1}\n{"lo', "an object with the keys loss"],
};

test.each(Object.entries(strangers))("%s is named for what it is", async (name, [content, what]) => {
  const { problem } = await readAll(join(folderWith({ [name]: content }), name));
  expect(problem).toMatchObject([{ file: name, cause: expect.stringContaining(`Found ${what}`) }]);
  expect(problem[0].cause).toMatch(/Supported formats.*inspect/);
});

test("a mixed folder gives every run and skips the rest; only a broken run is a problem", async () => {
  const others = Object.entries(strangers).map(([name, [content]]) => [`misc/${name}`, content]);
  const traj = lines({ trajectory: [{ thought: "", action: "ls", observation: "" }] });
  const found = await readAll(
    folderWith({
      ...Object.fromEntries(others),
      "a/b/c/run.TRAJ": traj,
      "a/cut.traj": traj.slice(0, 30),
      "a/run.json.gz": lines(run()),
      "z.zip": await zipOf({ "chat.json": lines([{ role: "user", content: "Hi" }]) }),
    }),
  );
  expect(found.run.map(({ format }) => format)).toEqual(["swe-agent", "goldstep", "openai-chat"]);
  expect(found.problem).toMatchObject([{ file: "a/cut.traj" }]);
  expect(found.skipped.map(({ file }) => file).sort()).toEqual(others.map(([name]) => name).sort());
});

test("a folder without runs says what it held", async () => {
  const { problem } = await readAll(folderWith({ "a.csv": "", "b.PDF": "" }));
  expect(problem).toMatchObject([{ cause: expect.stringMatching(/\.csv, \.pdf.*Supported/) }]);
});

test("a record that holds no run is listed, whether or not its file has others", async () => {
  const page = lines([{ source: "user", action: "message", args: {} }]);
  const found = await readAll(
    folderWith({ "event_cache/a.json": page, "event_cache/b.json": lines(run()) + page }),
  );
  expect(found.problem).toEqual([]);
  expect(found.skipped).toMatchObject([
    { file: "event_cache/b.json:2", reason: expect.stringContaining("no run") },
    { file: "event_cache/a.json", reason: "This openhands record holds no run." },
  ]);
});

test("gzip is stopped where it passes the limit, and what follows is not read", async () => {
  const root = folderWith({ "a.json.gz": gzipSync(lines(run()) + " ".repeat(3e6) + lines(run())) });
  expect(await readAll(root, { limits: { ...DEFAULT_LIMITS, expandedBytes: 1e6 } })).toMatchObject({
    run: [{}],
    problem: [{ cause: expect.stringContaining("GOLDSTEP_MAX_EXPANDED_BYTES") }],
  });
});

test.each([
  ["uploadBytes", 1],
  ["steps", 1],
  ["imagePixels", 199],
  ["noteChars", 1],
])("input past %s is refused before any image is stored", async (limit, value) => {
  const record = { ...run("0.png", "0.png"), labels: { "run.result": { value: 1, note: "ok" } } };
  const putImage = vi.fn();
  const root = folderWith({ "a.json": lines(record), "0.png": image });
  const { problem } = await readAll(root, { putImage, limits: { ...DEFAULT_LIMITS, [limit]: value } });
  expect(problem).toMatchObject([{ cause: expect.stringContaining("Over the limit") }]);
  expect(putImage).not.toHaveBeenCalled();
});

test("an address goes to the caller's fetcher, whose own failure ends the import", async () => {
  const root = folderWith({ "a.json": lines(run("https://a.invalid/0.png")) });
  const [{ trajectory }] = (await readAll(root, { fetchImage: async () => image })).run;
  expect(trajectory.steps[0].before).toMatch(/^sha256:/);
  await expect(readAll(root, { fetchImage: () => Promise.reject(new Error("Stopped")) })).rejects.toThrow(
    "Stopped",
  );
});

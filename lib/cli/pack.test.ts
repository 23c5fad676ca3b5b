import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { expect, test } from "vitest";
import { folderWith, lines, readAll, zipOf } from "@/tests/support/files";
import { pack } from "./pack";

test.each([
  ["logs", ["inspect", "swe-agent"]],
  ["logs/a.Eval", ["inspect"]],
  ["logs/b/c.TRAJ", ["swe-agent"]],
])("what is sent for %s gives its runs", async (path, formats) => {
  const sample = { id: 1, epoch: 1, input: "Go", target: "", messages: [] };
  const root = folderWith({
    "logs/a.Eval": await zipOf({ "samples/1_epoch_1.json": lines(sample) }),
    "logs/b/c.TRAJ": lines({ trajectory: [], history: [] }),
  });
  const { name, only, read } = await pack(join(root, path));
  const upload = join(folderWith({ upload: await buffer(read()) }), "upload");
  expect(await readAll(upload, { name, only })).toMatchObject({
    run: formats.map((format) => ({ format })),
    problem: [],
    skipped: [],
  });
});

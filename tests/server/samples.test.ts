import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { pack } from "@/lib/cli/pack";
import { imageKey } from "@/lib/server/blobs/store";
import { complete, importFile, makeProject } from "../support/project";
import { ternaryCells } from "../support/runs";
import { withServer } from "./harness";

const samples = process.env.GOLDSTEP_SAMPLES;

describe.skipIf(!samples)("real files (set GOLDSTEP_SAMPLES)", () => {
  const server = withServer();

  async function send(slug, path) {
    const parcel = await pack(join(samples, path));
    return (await importFile(server.admin, slug, parcel.name, await buffer(parcel.read()))).summary;
  }

  test(
    "HotpotQA's 734 expert labels go in through the API and come back out",
    { timeout: 300_000 },
    async () => {
      const path = "agentprocessbench/hotpotqa.jsonl";
      const { slug, annotator, claim, gold } = await makeProject(server.admin, {
        workflow: "single",
        team: ["annotator"],
      });
      expect(await send(slug, path)).toMatchObject({ added: 250, steps: 734, problems: 0 });
      expect(await send(slug, path)).toMatchObject({ added: 0, duplicates: 250, problems: 0 });

      const records = readFileSync(join(samples, path), "utf8")
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line));
      const expert = records.map((record) => Object.values(record.step_labels));
      for (const [index, labels] of expert.entries())
        await complete(
          annotator,
          await claim(annotator, "annotator"),
          ternaryCells(labels, records[index].final_label),
        );
      expect(await claim(annotator, "annotator")).toBeNull();

      const exported = (await gold()).map((record) => record.gold.labels);
      expect(exported).toEqual(expert);
      expect(exported.flat()).toHaveLength(734);
    },
  );

  test.each(["agentnet", "osworld"])("the %s folder imports with its images, once", async (folder) => {
    const expected = JSON.parse(readFileSync(join(samples, "expected.json"), "utf8")).filter(
      ({ format }) => format === folder,
    );
    const total = (key) => expected.reduce((sum, entry) => sum + entry[key], 0);
    const { slug } = await makeProject(server.admin, { rubric: "computer-use", team: [] });
    expect(await send(slug, folder)).toMatchObject({
      added: total("trajectories"),
      steps: total("steps"),
      problems: 0,
      skipped: 0,
    });

    const { db, blobs } = server.runtime;
    const images = await db.trajectoryImage.findMany({ where: { trajectory: { project: { slug } } } });
    const files = readdirSync(join(samples, folder), { recursive: true }).filter((name) =>
      name.endsWith(".png"),
    );
    const hashes = files.map((name) =>
      createHash("sha256")
        .update(readFileSync(join(samples, folder, name)))
        .digest("hex"),
    );
    expect(files).toHaveLength(total("screenshots"));
    expect(new Set(images.map(({ hash }) => hash))).toEqual(new Set(hashes));
    for (const { hash } of images) expect(await blobs.has(imageKey(hash))).toBe(true);

    expect(await send(slug, folder)).toMatchObject({
      added: 0,
      duplicates: total("trajectories"),
      problems: 0,
    });
    // Alone, an OSWorld run comes without its goal.
    for (const { path } of expected)
      expect(await send(slug, path)).toMatchObject({ added: 0, duplicates: 1 });
  });
});

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { listImages } from "@/lib/domain/trajectory/images";
import { readAll } from "@/tests/support/files";

const samples = process.env.GOLDSTEP_SAMPLES;
const expected = samples ? JSON.parse(readFileSync(join(samples, "expected.json"), "utf8")) : [];

/** Screenshots that repeat another of their file byte for byte, and so are stored once. */
const repeats = {
  "openai-chat/claude-computer-use.messages.json": 1,
  "cua-computer-call/2025-09-14_claude-opus-4-20_023639_17ab": 1,
};

describe.skipIf(!samples)("real files (set GOLDSTEP_SAMPLES)", () => {
  test.each(expected)(
    "$path",
    async ({ path, format, trajectories, steps, screenshots, first_goal_prefix }) => {
      let puts = 0;
      const { run, problem } = await readAll(join(samples, path), {
        putImage: async () => `sha256:${puts++}`,
      });
      expect(problem).toEqual([]);
      expect(run.map((item) => item.format)).toEqual(Array(trajectories).fill(format));
      expect(run.flatMap(({ trajectory }) => trajectory.steps)).toHaveLength(steps);
      const images = run.flatMap(({ trajectory }) => listImages(trajectory));
      expect(images.filter((image) => image.startsWith("sha256:"))).toHaveLength(
        screenshots - (repeats[path] ?? 0),
      );
      // An OSWorld goal lies outside its run's folder: see the test of the whole folder.
      if (format !== "osworld")
        expect(run[0].trajectory.goal.text.slice(0, first_goal_prefix?.length)).toBe(first_goal_prefix ?? "");
    },
  );

  test.each(["osworld", "agentnet"])("the whole %s folder", async (format) => {
    const { run, problem, skipped } = await readAll(join(samples, format));
    expect([...problem, ...skipped]).toEqual([]);
    const wanted = expected.filter((entry) => entry.format === format);
    expect(run).toHaveLength(wanted.length);
    for (const { path, steps, first_goal_prefix } of wanted) {
      const { trajectory } = run.find(({ file }) => `${format}/${file}`.startsWith(path));
      expect(trajectory.steps).toHaveLength(steps);
      expect(trajectory.goal.text.slice(0, first_goal_prefix?.length)).toBe(first_goal_prefix ?? "");
    }
  });

  test("AgentProcessBench's expert labels are kept, and only as labels", async () => {
    const { run } = await readAll(join(samples, "agentprocessbench/hotpotqa.jsonl"));
    const cells = run
      .flatMap(({ labels }) => Object.entries(labels))
      .filter(([path]) => path.startsWith("steps."));
    expect([1, 0, -1].map((label) => cells.filter(([, { value }]) => value === label).length)).toEqual([
      499, 56, 179,
    ]);
    expect(new Set(run.map(({ trajectory }) => trajectory.goal.id)).size).toBe(50);
    expect(JSON.stringify(run.map(({ trajectory }) => trajectory))).not.toMatch(/step_labels|final_label/);
  });
});

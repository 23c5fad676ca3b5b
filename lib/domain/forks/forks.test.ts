import { expect, test } from "vitest";
import { seededRandom } from "../random";
import { callsLeft, costOf, NOT_STARTED, type Progress, withAlternative } from "./plan";
import { sampleSteps } from "./sample";

const random = seededRandom(8);
const below = (count: number): number => Math.floor(random() * count);
const turnNamed = (message: string) => ({ actions: [], message });

test("calls made in any order cost what was said, and none is made twice, also when a step is forked again", () => {
  for (let round = 0; round < 100; round++) {
    let progress: Progress = NOT_STARTED;
    for (const again of [0, 1]) {
      const settings = { factual: 3 + below(6), alternatives: below(5), rollouts: 3 + below(3) };
      if (below(2))
        progress = {
          ...progress,
          alternatives: withAlternative(progress.alternatives, "given", turnNamed("Mine")),
        };
      const expected = progress.stored.length + costOf(progress, settings);
      for (let calls; (calls = callsLeft(progress, settings)).length > 0;) {
        const call = calls[below(calls.length)]!;
        const { alternatives, stored } = progress;
        const found =
          call.kind === "sampled" &&
          withAlternative(alternatives, "sampled", turnNamed(`${again} ${stored.length}`));
        if (found) expect(found.at(-1)!.name).toBe(call.branch);
        progress = { ...progress, alternatives: found || alternatives, stored: [...stored, call] };
      }
      expect(new Set(progress.stored.map(({ branch, number }) => `${branch} ${number}`)).size).toBe(expected);
      expect(progress.stored).toHaveLength(expected);
      expect(progress.alternatives.filter(({ kind }) => kind === "given").length).toBeLessThan(2);
    }
  }
});

test("a sample takes no more from one agent while another has fewer and could give more", () => {
  for (let seed = 0; seed < 200; seed++) {
    const agents = Array.from({ length: 1 + below(20) }, () => "aaaabbc"[below(7)]!);
    const most = 1 + below(8);
    const steps = sampleSteps(agents, most, seed);
    expect(new Set(steps).size).toBe(Math.min(most, agents.length));
    const taken = (agent: string): number => steps.filter((step) => agents[step] === agent).length;
    const passedOver = agents.filter((_, step) => !steps.includes(step));
    expect(Math.max(...agents.map(taken))).toBeLessThanOrEqual(Math.min(...passedOver.map(taken)) + 1);
  }
  const firsts = Array.from({ length: 200 }, (_, seed) => sampleSteps(Array(5).fill(null), 1, seed)[0]);
  expect(new Set(firsts).size).toBe(5);
});

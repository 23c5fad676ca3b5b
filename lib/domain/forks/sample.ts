import { seededRandom } from "../random";

/** Up to `most` steps, in order: drawn at random from each agent in turn, so that a quiet agent is not missed. */
export function sampleSteps(agents: (string | null)[], most: number, seed: number): number[] {
  const random = seededRandom(seed);
  const drawn = agents
    .map((agent, step) => ({ agent, step, draw: random() }))
    .sort((a, b) => a.draw - b.draw);
  const taken = new Map<string | null, number>();
  const rounds = drawn.map(({ agent, step }) => {
    const round = taken.get(agent) ?? 0;
    taken.set(agent, round + 1);
    return { step, round };
  });
  return rounds
    .sort((a, b) => a.round - b.round)
    .slice(0, most)
    .map(({ step }) => step)
    .sort((a, b) => a - b);
}

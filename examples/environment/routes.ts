import { createHash } from "node:crypto";
import {
  ENVIRONMENT_PROTOCOL,
  type EnvironmentReply,
  type EnvironmentRequest,
  type EnvironmentRoute,
} from "@/lib/domain/environment/protocol";
import { seededRandom } from "@/lib/domain/random";
import type { Step, Trajectory } from "@/lib/domain/trajectory/schema";
import type { Turn } from "@/lib/domain/trajectory/turn";
import { turnOf } from "@/lib/domain/trajectory/turn-key";
import { type Agent, POLICIES } from "../agent/agent";
import { type Goal, GOALS, startOf } from "../agent/goals";
import { policyOf } from "../agent/policy";
import { Refusal } from "../refusal";
import { CHECKS, returnOf } from "./outcome";
import type { Player, Players, Position } from "./player";

export type Routes = {
  [Route in EnvironmentRoute]: (request: EnvironmentRequest<Route>) => Promise<EnvironmentReply<Route>>;
};

const MAX_STEPS = 50;
/** Enough to find the policy's rarest turn. */
const DRAWS = 2000;

const sha256 = (value: unknown): Buffer => createHash("sha256").update(JSON.stringify(value)).digest();
const fingerprint = ({ state, scroll }: Position): string => sha256([state, scroll]).toString("hex");

/** A run is named after its goal, which tells the goal of one that was saved without it. */
function identify({ id, goal, policy, metadata, steps }: Trajectory): { goal: Goal; agent: Agent } {
  const known = GOALS.find((each) => each.id === goal.id || each.id === id?.replace(/-\d+$/, ""));
  const [name = "", seed] = [policy?.name, metadata?.seed];
  if (!known || !Object.hasOwn(POLICIES, name) || typeof seed !== "number" || steps.length > MAX_STEPS)
    throw new Refusal("This run was not made on the demo site. Use the runs in examples/demo/runs.");
  return { goal: known, agent: { policy: name as Agent["policy"], seed } };
}

/** Resets the site, and plays the run's steps before `step`. */
async function restore(player: Player, run: Trajectory, step: number): Promise<Position> {
  if (step > run.steps.length) throw new Refusal(`The run has only ${run.steps.length} steps.`);
  let at = await player.start(startOf(identify(run).goal));
  for (const [index, { actions }] of run.steps.slice(0, step).entries()) {
    if (!lands(actions, at))
      throw new Refusal(
        `The click of step ${index + 1} misses what it hit in the recording. Is Liberation Sans or Arial installed?`,
      );
    at = await player.play(at, actions);
  }
  return at;
}

function lands([first]: Step["actions"], { elements }: Position): boolean {
  const point = first?.points?.[0];
  if (!first?.target?.id || !point) return true;
  const box = elements.find(({ id }) => id === first.target?.id)?.box;
  const within = (value: number, from: number, size: number): boolean =>
    value >= from && value <= from + size;
  return !!box && within(point.x, box.x, box.width) && within(point.y, box.y, box.height);
}

/** Turns on the same elements are the same, even if another machine draws those a pixel apart. */
const gist = ({ actions, message }: Turn): string | undefined =>
  actions.map(({ type, target }) => `${type} ${target?.id}`).join() || message;

function drawOther(draw: () => Step, besides: Turn[]): Step | undefined {
  const taken = new Set(besides.map(gist));
  for (let count = 0; count < DRAWS; count++) {
    const turn = draw();
    if (!taken.has(gist(turn))) return turn;
  }
}

export async function rollOut(
  player: Player,
  { run, step, action, seed, screenshots }: EnvironmentRequest<"rollout">,
): Promise<EnvironmentReply<"rollout">> {
  const { goal, agent } = identify(run);
  const recorded = run.steps[step];
  if (!recorded) throw new Refusal(`The run has only ${run.steps.length} steps.`);
  let at = await restore(player, run, step);
  const state = fingerprint(at);

  const steps: Step[] = [];
  const policy = policyOf(agent, goal);
  const random = seededRandom(sha256(seed).readInt32BE());
  const draw = (): Step => policy(at, step + steps.length, random);
  let turn: Step | undefined =
    action.kind === "recorded"
      ? { reasoning: recorded.reasoning, ...turnOf(recorded) }
      : action.kind === "given"
        ? action.turn
        : drawOther(draw, action.besides);
  if (!turn) return { state, noAlternative: true };

  while (turn) {
    const next = await player.play(at, turn.actions);
    const images = screenshots && { before: await player.picture(at), after: await player.picture(next) };
    steps.push({ ...turn, ...images, elements: at.elements });
    at = next;
    turn = turn.message ? undefined : draw();
  }
  return { state, steps, return: returnOf(goal.want, at.state) };
}

export const routesOf = ({ fresh, remembering }: Players, screenshots: boolean): Routes => ({
  describe: async () => ({
    protocol: ENVIRONMENT_PROTOCOL,
    checks: CHECKS.map(({ name, description, parameters }) => ({ name, description, parameters })),
  }),
  restore: async ({ run, step }) => ({ state: fingerprint(await fresh((tab) => restore(tab, run, step))) }),
  rollout: (request) => rollOut(remembering, { ...request, screenshots: screenshots && request.screenshots }),
  async check({ run, name, args }) {
    const check = CHECKS.find((each) => each.name === name);
    if (!check) throw new Refusal(`There is no check "${name}".`);
    const end = await fresh((tab) => restore(tab, run, run.steps.length));
    return { answer: check.answer(end.state, args), state: fingerprint(end) };
  },
});

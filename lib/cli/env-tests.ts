import { readLimits } from "@/lib/domain/limits";
import { listImages } from "@/lib/domain/trajectory/images";
import type { Turn } from "@/lib/domain/trajectory/turn";
import { turnKey, turnOf } from "@/lib/domain/trajectory/turn-key";
import { loadInlineImage } from "@/lib/formats/run/load-image";
import { nameOf, type Place, type Plan, Session, Verdict } from "./env-session";

export interface TestResult {
  id: string;
  title: string;
  status: "passed" | "failed" | "skipped";
  cause?: string;
}

interface Test {
  id: string;
  title: string;
  /** It is skipped unless this one passed. */
  needs?: string;
  run(session: Session): Promise<void> | void;
}

const ALTERNATIVES = 2;

const fail = (cause: string): Verdict => new Verdict("failed", cause);
const skip = (cause: string): Verdict => new Verdict("skipped", cause);

/** Each run's middle step, which is where it is forked. */
const forksOf = ({ plan }: Session): Place[] =>
  plan.samples.map(({ run }) => ({ run, step: Math.floor(run.steps.length / 2) }));

async function restoreTwice(session: Session): Promise<void> {
  for (const { run, step: middle } of forksOf(session))
    for (const step of new Set([0, middle, run.steps.length])) {
      const place = { run, step };
      session.restores.push({ ...place, state: await session.restore(place) });
      session.expectState(place, await session.restore(place), "when restored again");
    }
}

function compareStates({ restores }: Session): void {
  if (!restores.some((a) => restores.some((b) => a.run === b.run && a.state !== b.state)))
    throw fail("No run's state differs between its start, middle and end. It must cover what steps change.");
}

async function sample(session: Session): Promise<void> {
  for (const place of forksOf(session)) {
    let besides = [turnOf(place.run.steps[place.step]!)];
    while (besides.length <= ALTERNATIVES) {
      const reply = await session.rollOut(place, { kind: "sampled", besides });
      if ("noAlternative" in reply) break;
      besides = [...besides, turnOf(reply.steps[0]!)];
    }
  }
}

/** A turn that is not the recorded one: best the policy's own, which is sure to be possible there. */
function otherTurn({ rollouts }: Session, { run, step }: Place): Turn {
  const sampled = rollouts.flatMap((each) =>
    each.run === run && "steps" in each.reply ? each.reply.steps[0]! : [],
  );
  const other = sampled.findLast((turn) => turnKey(turn) !== turnKey(run.steps[step]!));
  return other ? turnOf(other) : { actions: [], message: "I stop here, as this is a test." };
}

function compareRollouts(session: Session): void {
  if (session.rollouts.length === 0) throw skip("No rollout came back.");
  for (const each of session.rollouts) session.expectState(each, each.reply.state, "in a rollout");
}

async function readScreenshots({ rollouts, plan }: Session): Promise<void> {
  const asked = rollouts.flatMap(({ screenshots, reply, ...place }) =>
    screenshots && "steps" in reply ? { ...place, images: listImages(reply) } : [],
  );
  if (asked.length === 0) throw skip("No rollout came back.");
  for (const place of asked)
    for (const reference of place.images) {
      const image = await loadInlineImage(reference, readLimits(process.env)).catch(
        (error: Error) => error.message,
      );
      if (typeof image === "string") throw fail(`${nameOf(place)}: An image cannot be read: ${image}`);
    }
  if (asked.every(({ images }) => images.length === 0))
    throw skip(
      plan.samples.some(({ hasImages }) => hasImages)
        ? "It sent none, though the runs have them: branches will show no screens."
        : "It sent none.",
    );
}

async function runChecks(session: Session): Promise<void> {
  const { samples, args: given } = session.plan;
  if (session.checks.length === 0) throw skip("It has no checks.");
  const untried = new Set<string>();
  for (const { run } of samples)
    for (const { name, parameters } of session.checks) {
      const args = Object.fromEntries(
        parameters.map(({ name }) => [name, Object.hasOwn(given, name) ? given[name]! : "test"]),
      );
      const where = `Run “${run.id}”, check ${name}`;
      const ask = async (): Promise<string> => {
        const { state, answer } = await session.call(where, "check", { run, name, args });
        session.answers.push({ run, step: run.steps.length, name, state });
        return answer;
      };
      const first = await ask().catch((error: unknown) => {
        const madeUp = parameters.some(({ name }) => !Object.hasOwn(given, name));
        if (!(madeUp && error instanceof Verdict && error.fault?.cause === "refused")) throw error;
        untried.add(name);
      });
      if (first !== undefined && first !== (await ask()))
        throw fail(`${where}: It gave two different answers.`);
    }
  if (untried.size > 0)
    throw skip(
      `It refused the made-up arguments of ${[...untried].join(", ")}. Give real ones with --arg NAME=VALUE.`,
    );
}

function compareChecks(session: Session): void {
  if (session.answers.length === 0) throw skip("No check answered.");
  for (const each of session.answers) session.expectState(each, each.state, `after the check ${each.name}`);
}

/** Latest steps first, so that the runs alternate and an environment must go back as well as on. */
const shuffled = ({ restores }: Session): Place[] => restores.toSorted((a, b) => b.step - a.step);

async function restoreInterleaved(session: Session): Promise<void> {
  for (const place of shuffled(session))
    session.expectState(place, await session.restore(place), "after other runs, rollouts and checks");
}

async function restoreAtOnce(session: Session): Promise<void> {
  const { concurrency } = session.plan;
  if (concurrency === 1) throw skip("--concurrency is 1. Set its calls at once to 1 as well.");
  const places = shuffled(session);
  let next = 0;
  // One call of the first lot is a rollout, if those work, as it is what most disturbs a shared state.
  const rollout = session.rollouts.find(({ action }) => action.kind === "recorded");
  async function work(_: unknown, lane: number): Promise<void> {
    if (lane === 0 && rollout)
      session.expectState(
        rollout,
        (await session.rollOut(rollout, rollout.action)).state,
        "in a rollout beside other calls",
      );
    while (next < Math.max(places.length, concurrency)) {
      const place = places[next++ % places.length]!;
      session.expectState(place, await session.restore(place), "beside other calls");
    }
  }
  const lanes = await Promise.allSettled(Array.from({ length: concurrency }, work));
  const failed = lanes.find((lane) => lane.status === "rejected");
  if (failed) throw failed.reason;
}

async function expectRefusal(what: string, call: (where: string) => Promise<unknown>): Promise<void> {
  try {
    await call(`${what} must get a status such as 422`);
  } catch (error) {
    if (error instanceof Verdict && error.fault?.cause === "refused") return;
    throw error;
  }
  throw fail(`${what} must get a status such as 422, and got an answer.`);
}

async function askPastTheEnd(session: Session): Promise<void> {
  const { run } = session.plan.samples[0]!;
  const step = run.steps.length;
  await expectRefusal("A restore past the final state", (where) =>
    session.call(where, "restore", { run, step: step + 1 }),
  );
  await expectRefusal("A rollout past the last step", (where) =>
    session.call(where, "rollout", { run, step, action: { kind: "recorded" }, seed: 0, screenshots: false }),
  );
}

const TESTS: Test[] = [
  {
    id: "describe",
    title: "describe names the protocol and the checks",
    run: async (session) => void (session.checks = (await session.call("describe", "describe", {})).checks),
  },
  {
    id: "restore",
    title: "A restore gives the same state when it is repeated",
    needs: "describe",
    run: restoreTwice,
  },
  { id: "fingerprint", title: "The state changes as a run goes on", needs: "restore", run: compareStates },
  {
    id: "recorded",
    title: "A rollout of the recorded action begins with it",
    needs: "describe",
    async run(session) {
      for (const place of forksOf(session)) await session.rollOut(place, { kind: "recorded" }, true);
    },
  },
  {
    id: "sampled",
    title: "A sampled action is a new one, or there is no alternative",
    needs: "describe",
    run: sample,
  },
  {
    id: "given",
    title: "A rollout of a given action begins with it",
    needs: "describe",
    async run(session) {
      for (const place of forksOf(session))
        await session.rollOut(place, { kind: "given", turn: otherTurn(session, place) });
    },
  },
  {
    id: "rollout-state",
    title: "A rollout starts from the restored state",
    needs: "restore",
    run: compareRollouts,
  },
  { id: "screenshots", title: "Screenshots are readable data URLs", needs: "describe", run: readScreenshots },
  {
    id: "checks",
    title: "Each check answers, and the same when it is repeated",
    needs: "describe",
    run: runChecks,
  },
  {
    id: "read-only",
    title: "A check leaves the final state as it was",
    needs: "restore",
    run: compareChecks,
  },
  {
    id: "interleaved",
    title: "A restore gives the same state after other calls",
    needs: "restore",
    run: restoreInterleaved,
  },
  {
    id: "concurrent",
    title: "A restore gives the same state beside other calls",
    needs: "interleaved",
    run: restoreAtOnce,
  },
  { id: "step-range", title: "A step out of range is refused", needs: "restore", run: askPastTheEnd },
  {
    id: "unknown-check",
    title: "An unknown check is refused",
    needs: "restore",
    run: (session) =>
      expectRefusal("An unknown check", (where) =>
        session.call(where, "check", {
          run: session.plan.samples[0]!.run,
          name: "goldstep-no-such-check",
          args: {},
        }),
      ),
  },
];

export async function* runTests(plan: Plan): AsyncGenerator<TestResult> {
  const session = new Session(plan);
  const passed = new Set<string>();
  for (const { id, title, needs, run } of TESTS) {
    try {
      if (needs && !passed.has(needs)) throw new Verdict("skipped", "It needs an earlier test to pass.");
      await run(session);
      passed.add(id);
      yield { id, title, status: "passed" };
    } catch (error) {
      if (!(error instanceof Verdict)) throw error;
      yield { id, title, status: error.status, cause: error.message };
    }
  }
}

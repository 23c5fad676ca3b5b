import { EnvironmentFault } from "@/lib/domain/environment/fault";
import type { EnvironmentRequest } from "@/lib/domain/environment/protocol";
import { wrongRollout } from "@/lib/domain/environment/wrong-rollout";
import type { Call } from "@/lib/domain/forks/plan";
import { LimitError } from "@/lib/domain/limits";
import { clipSteps } from "@/lib/domain/trajectory/clip";
import { listImages, mapStepImages, withoutImages } from "@/lib/domain/trajectory/images";
import type { Step, Trajectory } from "@/lib/domain/trajectory/schema";
import type { Turn } from "@/lib/domain/trajectory/turn";
import { turnOf } from "@/lib/domain/trajectory/turn-key";
import { type LoadedImage, loadInlineImage } from "@/lib/formats/run/load-image";
import type { Environment, Fork } from "../db/generated/client";
import { callEnvironment } from "../environments/call";
import type { SendOptions } from "../environments/send";
import { runtime } from "../runtime/current";
import { imageReference } from "../trajectories/stored";
import { alternativesOf, seedOf } from "./stored";

/** About the most text that is kept of one rollout. */
const KEPT_CHARS = 500_000;

export interface Rolled {
  state: string;
  /** Left out where the policy offers no other action. */
  rollout?: { turn: Turn; return: number; steps: Step[]; images: LoadedImage[] };
}

const nonsense = (detail: string): EnvironmentFault => new EnvironmentFault("nonsense", detail);

async function takeImages(steps: Step[]): Promise<{ steps: Step[]; images: LoadedImage[] }> {
  const images = new Map<string, LoadedImage>();
  for (const reference of listImages({ steps })) {
    const image = await loadInlineImage(reference, runtime().config.limits);
    if (typeof image === "string") throw nonsense(`An image cannot be read: ${image}.`);
    images.set(reference, image);
  }
  return {
    steps: steps.map((step) => mapStepImages(step, (each) => imageReference(images.get(each)!.hash))),
    images: [...new Map([...images.values()].map((image) => [image.hash, image])).values()],
  };
}

/** Makes one call, and holds the reply to what was asked. It throws an `EnvironmentFault`. */
export async function rollOut(
  environment: Environment,
  run: Trajectory,
  fork: Fork,
  call: Call,
  options: SendOptions,
): Promise<Rolled> {
  const { step } = fork;
  const recorded = turnOf(run.steps[step]!);
  const besides = [recorded, ...alternativesOf(fork).map(({ turn }) => turn)];
  const action: EnvironmentRequest<"rollout">["action"] =
    call.kind === "given"
      ? { kind: "given", turn: call.turn }
      : call.kind === "sampled"
        ? { kind: "sampled", besides }
        : { kind: "recorded" };
  const screenshots = call.number === 0;
  const seed = seedOf(run.id ?? "", step, call.branch, call.number);
  const request = { run, step, action, seed, screenshots };
  const reply = await callEnvironment(environment, "rollout", request, options);
  const wrong = wrongRollout(request, reply);
  if (wrong) throw nonsense(wrong);
  const { state } = reply;
  if ("noAlternative" in reply) return { state };

  const turn = turnOf(reply.steps[0]!);
  try {
    const { limits } = runtime().config;
    if (step + reply.steps.length > limits.steps) throw new LimitError("steps", limits);
    const { steps, images } = await takeImages(screenshots ? reply.steps : withoutImages(reply).steps);
    const clipped = clipSteps(steps, KEPT_CHARS);
    const kept = steps.map(({ metadata, logprobs, ...whole }, index) => clipped[index] ?? whole);
    return { state, rollout: { turn, return: reply.return, steps: kept, images } };
  } catch (error) {
    throw error instanceof LimitError ? new EnvironmentFault("too-large", error.message) : error;
  }
}

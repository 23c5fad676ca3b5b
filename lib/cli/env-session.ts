import { EnvironmentFault } from "@/lib/domain/environment/fault";
import type {
  EnvironmentCheck,
  EnvironmentReply,
  EnvironmentRequest,
  EnvironmentRoute,
} from "@/lib/domain/environment/protocol";
import { wrongRollout } from "@/lib/domain/environment/wrong-rollout";
import type { Trajectory } from "@/lib/domain/trajectory/schema";
import { clip } from "@/lib/formats/errors";
import type { Target } from "@/lib/server/environments/read-reply";
import { send } from "@/lib/server/environments/send";

export interface Sample {
  run: Trajectory;
  hasImages: boolean;
}

export interface Plan {
  target: Target;
  samples: Sample[];
  concurrency: number;
  args: Record<string, string>;
}

/** The state before a step of a run, or its final state. */
export interface Place {
  run: Trajectory;
  step: number;
}

type Rollout = EnvironmentRequest<"rollout">;

/** Ends a test. */
export class Verdict extends Error {
  constructor(
    readonly status: "failed" | "skipped",
    cause: string,
    readonly fault?: EnvironmentFault,
  ) {
    super(cause);
  }
}

export const nameOf = ({ run, step }: Place): string =>
  `Run “${run.id}”, ${step === run.steps.length ? "final state" : `"step": ${step}`}`;

/** The calls of one `env check`, and what they have shown so far. */
export class Session {
  checks: EnvironmentCheck[] = [];
  /** The first restore of each place. */
  readonly restores: (Place & { state: string })[] = [];
  readonly rollouts: (Rollout & { reply: EnvironmentReply<"rollout"> })[] = [];
  readonly answers: (Place & { name: string; state: string })[] = [];
  #seed = 0;

  constructor(readonly plan: Plan) {}

  /** With no retry, which would hide a fault that comes and goes. */
  async call<Route extends EnvironmentRoute>(
    where: string,
    route: Route,
    request: EnvironmentRequest<Route>,
  ): Promise<EnvironmentReply<Route>> {
    try {
      return await send(this.plan.target, route, request, { retries: 0 });
    } catch (error) {
      if (!(error instanceof EnvironmentFault)) throw error;
      throw new Verdict("failed", `${where}: ${error.diagnosis}`, error);
    }
  }

  async restore({ run, step }: Place): Promise<string> {
    return (await this.call(nameOf({ run, step }), "restore", { run, step })).state;
  }

  /** Fails unless it is the state that this place was first restored to. */
  expectState(place: Place, state: string, when: string): void {
    const first = this.restores.find(({ run, step }) => run === place.run && step === place.step)!.state;
    if (state !== first)
      throw new Verdict(
        "failed",
        `${nameOf(place)}: The state was ${clip(first, 70)} at first, and ${clip(state, 70)} ${when}.`,
      );
  }

  async rollOut(
    { run, step }: Place,
    action: Rollout["action"],
    screenshots = false,
  ): Promise<EnvironmentReply<"rollout">> {
    const request = { run, step, action, seed: this.#seed++, screenshots };
    const reply = await this.call(nameOf(request), "rollout", request);
    this.rollouts.push({ ...request, reply });
    const wrong = wrongRollout(request, reply);
    if (wrong) throw new Verdict("failed", `${nameOf(request)}: ${wrong}`);
    return reply;
  }
}

import { turnSchema } from "../trajectory/turn";
import { turnKey, turnOf } from "../trajectory/turn-key";
import type { EnvironmentReply, EnvironmentRequest } from "./protocol";

/** Why a well-formed rollout is not the one that was asked for, if it is not. */
export function wrongRollout(
  { run, step, action }: EnvironmentRequest<"rollout">,
  reply: EnvironmentReply<"rollout">,
): string | undefined {
  if ("noAlternative" in reply)
    return action.kind === "sampled"
      ? undefined
      : `It answered noAlternative when asked to take the ${action.kind} action.`;
  const turn = turnOf(reply.steps[0]!);
  if (action.kind !== "sampled") {
    const asked = action.kind === "given" ? action.turn : run.steps[step]!;
    return turnKey(turn) === turnKey(asked)
      ? undefined
      : `A rollout of the ${action.kind} action began with another.`;
  }
  if (action.besides.map(turnKey).includes(turnKey(turn)))
    return "A sampled action repeated one that it had to differ from.";
  if (!turnSchema.safeParse(turn).success) return "A sampled turn has too many actions.";
}

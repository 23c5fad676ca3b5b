import { EnvironmentFault } from "@/lib/domain/environment/fault";
import type {
  EnvironmentReply,
  EnvironmentRequest,
  EnvironmentRoute,
} from "@/lib/domain/environment/protocol";
import type { Environment } from "../db/generated/client";
import { openKey } from "../outbound/keys";
import { withSlot } from "../outbound/slots";
import { runtime } from "../runtime/current";
import type { Target } from "./read-reply";
import { send, type SendOptions } from "./send";

export { EnvironmentFault };

export function targetOf(environment: Environment): Target {
  const key = openKey(environment);
  if (key === undefined) throw new EnvironmentFault("key-unreadable");
  return { baseUrl: environment.baseUrl, key, timeoutMs: environment.timeoutMs };
}

/**
 * The one way for a server to call an environment; never inside a transaction. It waits for a slot, and retries.
 * Set `urgent` where a person waits for the reply. It throws an `EnvironmentFault`, or the signal's reason.
 */
export async function callEnvironment<Route extends EnvironmentRoute>(
  environment: Environment,
  route: Route,
  request: EnvironmentRequest<Route>,
  { signal = runtime().stopping, urgent, ...options }: SendOptions & { urgent?: boolean } = {},
): Promise<EnvironmentReply<Route>> {
  const target = targetOf(environment);
  const removed = (): Error => new EnvironmentFault("removed");
  return withSlot({ of: "environment", id: environment.id, urgent, removed }, signal, () =>
    send(target, route, request, { signal, ...options }),
  );
}

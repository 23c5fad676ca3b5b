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
import { send, type SendOptions } from "./send";

export { EnvironmentFault };

/**
 * The one way for a server to call an environment; never inside a transaction. It waits for a slot, and retries.
 * Set `urgent` where a person waits for the reply. It throws an `EnvironmentFault`, or the signal's reason.
 */
export async function callEnvironment<Route extends EnvironmentRoute>(
  environment: Environment,
  route: Route,
  request: EnvironmentRequest<Route>,
  { signal = runtime().stopping, retries, urgent }: SendOptions & { urgent?: boolean } = {},
): Promise<EnvironmentReply<Route>> {
  const { id, baseUrl, timeoutMs } = environment;
  const key = openKey(environment);
  if (key === undefined) throw new EnvironmentFault("key-unreadable");
  const removed = (): Error => new EnvironmentFault("removed");
  return withSlot({ of: "environment", id, urgent, removed }, signal, () =>
    send({ baseUrl, key, timeoutMs }, route, request, { signal, retries }),
  );
}

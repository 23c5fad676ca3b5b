import { setTimeout as sleep } from "node:timers/promises";
import type { ChatRequest, Completion } from "@/lib/domain/judges/chat";
import { retryDelayMs } from "@/lib/domain/judges/retry";
import type { ModelEndpoint } from "../db/generated/client";
import { withSlot } from "../outbound/slots";
import { runtime } from "../runtime/current";
import { EndpointFault, post } from "./post";

export { EndpointFault };

const RETRIES = 2;

/**
 * The one way to call a model. It waits for one of the endpoint's slots, and retries.
 * A reply that is of no use comes back as a `failure`. What no other request would fare better with,
 * such as a wrong key, is thrown as an `EndpointFault`, whose message may be shown to a lead.
 */
export function complete(
  endpoint: ModelEndpoint,
  request: ChatRequest,
  { signal = runtime().stopping, retries = RETRIES }: { signal?: AbortSignal; retries?: number } = {},
): Promise<Completion> {
  const removed = (): Error => new EndpointFault(`The endpoint “${endpoint.name}” was removed.`);
  // The slot is kept between tries, so that an endpoint that asks for a pause gets one.
  return withSlot({ of: "model", id: endpoint.id, removed }, signal, async () => {
    for (let tried = 0; ; tried++) {
      const result = await post(endpoint, request, signal);
      if (!("again" in result)) return result;
      if (tried === retries)
        return { failure: "retried-out", detail: result.detail, tokens: 0, estimated: false };
      await sleep(retryDelayMs(tried, result.again, Date.now(), Math.random()), null, { signal });
    }
  });
}

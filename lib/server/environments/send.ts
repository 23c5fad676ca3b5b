import { type IncomingMessage, request as http } from "node:http";
import { request as https } from "node:https";
import { setTimeout as sleep } from "node:timers/promises";
import { EnvironmentFault } from "@/lib/domain/environment/fault";
import type {
  EnvironmentReply,
  EnvironmentRequest,
  EnvironmentRoute,
} from "@/lib/domain/environment/protocol";
import { retryDelayMs, shouldRetry } from "@/lib/domain/judges/retry";
import { readBounded } from "../http/read-bounded";
import { causeOf, hide, mostBytes, problemOf, readReply, type Target } from "./read-reply";

// The HTTP alone, with nothing of a running server, so that `goldstep env check` makes the very same calls.

export interface SendOptions {
  signal?: AbortSignal;
  retries?: number;
  /** Asked just before each further try, with the fault of the last. */
  mayRetry?(fault: EnvironmentFault): Promise<boolean>;
}

type Tried = { body: Buffer } | { fault: EnvironmentFault; again?: (header: string) => string | null };

/** Not fetch, which gives up on a reply after 300 seconds: a rollout may take longer. No redirect is followed. */
function post(
  { baseUrl, key }: Target,
  route: string,
  body: string,
  signal: AbortSignal,
): Promise<IncomingMessage> {
  const url = new URL(`${baseUrl.replace(/\/+$/, "")}/${route}`);
  const headers = {
    "content-type": "application/json",
    connection: "close",
    ...(key && { authorization: `Bearer ${key}` }),
  };
  return new Promise((resolve, reject) => {
    (url.protocol === "https:" ? https : http)(url, { method: "POST", headers, signal }, resolve)
      .on("error", reject)
      .end(body);
  });
}

async function tryOnce(
  target: Target,
  route: EnvironmentRoute,
  request: string,
  signal?: AbortSignal,
): Promise<Tried> {
  const timeout = AbortSignal.timeout(target.timeoutMs);
  let response: IncomingMessage | undefined, body: Buffer | null;
  try {
    response = await post(target, route, request, AbortSignal.any(signal ? [signal, timeout] : [timeout]));
    body = await readBounded(response, mostBytes(route));
  } catch (error) {
    signal?.throwIfAborted();
    const { code = "no code" } = error as NodeJS.ErrnoException;
    const fault = timeout.aborted
      ? new EnvironmentFault("slow", `No reply within ${target.timeoutMs / 1000} s.`)
      : response
        ? new EnvironmentFault("failed", `Its reply was cut off (${code}).`)
        : new EnvironmentFault("down", `The connection failed (${code}).`);
    return { fault, again: () => null };
  }

  const { statusCode: status = 0, headers } = response;
  if (status < 300)
    return body
      ? { body }
      : { fault: new EnvironmentFault("too-large", `Over ${mostBytes(route) / 1024 ** 2} MB.`) };
  const header = (name: string): string | null => headers[name]?.toString() ?? null;
  const said = status < 400 ? "A redirect, which is not followed." : hide(problemOf(body), target);
  const fault = new EnvironmentFault(causeOf(status, route), `Status ${status}${said ? `: ${said}` : "."}`);
  return { fault, again: shouldRetry(status, header) ? header : undefined };
}

/** The reply, checked against the protocol, or an `EnvironmentFault`. */
export async function send<Route extends EnvironmentRoute>(
  target: Target,
  route: Route,
  request: EnvironmentRequest<Route>,
  { signal, retries = 2, mayRetry }: SendOptions = {},
): Promise<EnvironmentReply<Route>> {
  const text = JSON.stringify(request);
  for (let tried = 0; ; tried++) {
    const result = await tryOnce(target, route, text, signal);
    if ("body" in result) return readReply(route, result.body, target);
    if (!result.again || tried === retries) throw result.fault;
    await sleep(retryDelayMs(tried, result.again, Date.now(), Math.random()), null, { signal });
    if (mayRetry && !(await mayRetry(result.fault))) throw result.fault;
  }
}

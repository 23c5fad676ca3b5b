import { createHash } from "node:crypto";
import { createServer } from "node:http";
import { text as readText } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { ENVIRONMENT_PROTOCOL, type EnvironmentRoute, protocol } from "@/lib/domain/environment/protocol";
import { unique } from "./client";
import { listen } from "./listen";

// A scripted environment for any run, on loopback. It holds no state and runs no policy.

export interface EnvironmentCall {
  route: EnvironmentRoute;
  /** The request. */
  body: Record<string, any>; // eslint-disable-line @typescript-eslint/no-explicit-any
  key: string | undefined;
}

export interface Scripted {
  /** Fields to set in the usual reply, such as `{ return: 0 }` or `{ state: "other" }`; or the whole reply, or its raw text. */
  change?: Record<string, unknown>;
  json?: unknown;
  text?: string;
  /** An error, whose words are `detail`. */
  status?: number;
  detail?: string;
  headers?: Record<string, string>;
  delayMs?: number;
  /** Answers only once this has settled. */
  until?: Promise<unknown>;
  /** Never answers, or hangs up. */
  hang?: true;
  down?: true;
  /** Hangs up half way through the reply. */
  cut?: true;
}

export interface EnvironmentServer {
  baseUrl: string;
  calls: EnvironmentCall[];
  mostAtOnce: number;
  /** Where it returns nothing, the answer is `usual`. */
  script: (call: EnvironmentCall) => Scripted | undefined | false;
  close(): Promise<void>;
}

export const CHECKS = [
  { name: "bookings", description: "The bookings that exist", parameters: [] },
  {
    name: "find",
    description: "Look for a record",
    parameters: [{ name: "text", description: "What it holds" }],
  },
];

export const SCREENSHOT =
  "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

/** The fingerprint before a step. */
export const stateOf = (run, step): string =>
  createHash("sha256")
    .update(JSON.stringify([run.id, run.goal.text, step]))
    .digest("hex");

/** A recorded turn returns the run's reward, or 0; any other turn returns 1. The nth alternative is `alternative_n`. */
export function usual({ route, body }: EnvironmentCall): Scripted {
  const { run, step, action, name, args } = body;
  if (route === "describe") return { json: { protocol: ENVIRONMENT_PROTOCOL, checks: CHECKS } };
  if (route === "check") {
    if (!CHECKS.some((check) => check.name === name)) return { status: 422, detail: "No such check." };
    const answer = `Scripted answer of ${name}(${Object.values(args).join(", ")}).`;
    return { json: { state: stateOf(run, run.steps.length), answer } };
  }
  if (step > run.steps.length - (route === "restore" ? 0 : 1))
    return { status: 422, detail: "No such step." };
  const state = stateOf(run, step);
  if (route === "restore") return { json: { state } };

  const recorded = action.kind === "recorded";
  const first = action.turn ?? { actions: [{ type: `alternative_${action.besides?.length}` }] };
  const steps = recorded ? run.steps.slice(step) : [first, { actions: [], message: "Scripted ending." }];
  const images = body.screenshots ? { before: SCREENSHOT } : {};
  return {
    json: {
      state,
      steps: steps.map((one) => ({ ...one, ...images })),
      return: recorded ? (run.reward ?? 0) : 1,
    },
  };
}

export async function startEnvironmentServer(
  script: EnvironmentServer["script"] = () => undefined,
): Promise<EnvironmentServer> {
  let open = 0;
  const server = createServer(async (request, response) => {
    const route = request.url!.replace("/env/", "") as EnvironmentRoute;
    if (!(route in protocol)) return void response.writeHead(404).end();
    const text = await readText(request).catch(() => null);
    if (text === null) return;
    const call = {
      route,
      body: JSON.parse(text),
      key: request.headers.authorization?.replace("Bearer ", ""),
    };
    self.calls.push(call);

    const valid = protocol[route].request.safeParse(call.body).success;
    const scripted = self.script(call) || {};
    const standard = valid
      ? usual(call)
      : { status: 400, detail: "The request does not follow the protocol." };
    const whole = "json" in scripted || "text" in scripted;
    const reply = { ...(!whole && standard), ...scripted };
    if (reply.down) return void response.destroy();
    if (reply.hang) return;
    self.mostAtOnce = Math.max(self.mostAtOnce, ++open);
    await Promise.all([reply.until, reply.delayMs && sleep(reply.delayMs)]);
    open--;
    const json = reply.change ? { ...(reply.json as object), ...reply.change } : reply.json;
    response.writeHead(reply.status ?? 200, { "content-type": "application/json", ...reply.headers });
    const sent = reply.text ?? JSON.stringify(reply.status ? { detail: reply.detail } : json);
    if (reply.cut) response.write(sent.slice(0, sent.length / 2), () => response.destroy());
    else response.end(sent);
  });
  const { origin, close } = await listen(server);
  const self: EnvironmentServer = { baseUrl: `${origin}/env`, calls: [], mostAtOnce: 0, script, close };
  return self;
}

/** Registers what is at `baseUrl`, reads its checks, and makes it the project's. `more` is such as `{ timeoutMs: 200 }`. */
export async function attachEnvironment(
  admin,
  slug,
  { baseUrl },
  more = {},
): Promise<{ id: string; name: string }> {
  const { id, name } = await admin.post("/admin/environments", {
    name: unique("environment"),
    baseUrl,
    ...more,
  });
  await admin.post(`/admin/environments/${id}/try`);
  await admin.put(`/projects/${slug}/environment`, { id });
  return { id, name };
}

/** A scripted environment that is the project's, with no call recorded yet. */
export async function addEnvironment(admin, slug, script?: EnvironmentServer["script"], more = {}) {
  const server = await startEnvironmentServer();
  const added = await attachEnvironment(admin, slug, server, more);
  return Object.assign(server, added, { calls: [] as EnvironmentCall[] }, script && { script });
}

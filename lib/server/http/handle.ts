import { API_ROOT, type Contract } from "@/lib/contracts/contract";
import { contracts, type RouteKey } from "@/lib/contracts/routes";
import type { Actor } from "../auth/actor";
import { authenticate } from "../auth/authenticate";
import { storable } from "../db/text";
import { runStandingIn } from "../demo/stand-in";
import { errorResponse } from "./error-response";
import { handlers } from "./handlers";
import { notFound, Problem, unauthorized } from "./problem";
import { readInput } from "./read-input";

const routes = (Object.keys(contracts) as RouteKey[]).map((key) => {
  const [method, path = ""] = key.split(" ");
  const pattern = path.replaceAll(".", "\\.").replace(/\{(\w+)\}/g, "(?<$1>[^/]+)");
  return { key, method, pattern: new RegExp(`^${API_ROOT}${pattern}/?$`) };
});

function match(method: string, pathname: string): { key: RouteKey; params: Record<string, string> } {
  const onPath = routes.filter(({ pattern }) => pattern.test(pathname));
  const route = onPath.find((each) => each.method === (method === "HEAD" ? "GET" : method));
  if (onPath.length === 0) throw notFound("route");
  if (!route) {
    const allow = onPath.map((each) => each.method).join(", ");
    throw new Problem(405, "method", `This route takes ${allow}.`, {}, { allow });
  }
  try {
    const groups = Object.entries(route.pattern.exec(pathname)?.groups ?? {});
    return {
      key: route.key,
      params: Object.fromEntries(groups.map(([name, value]) => [name, storable(decodeURIComponent(value))])),
    };
  } catch {
    throw notFound("route");
  }
}

async function respond(request: Request, url: URL, key: RouteKey, params: object): Promise<Response> {
  const contract: Contract = contracts[key];
  const actor = await authenticate(request);
  if (!actor && !contract.public) throw unauthorized();

  const handler = handlers[key] as (actor: Actor | null, input: object, request: Request) => Promise<unknown>;
  const input = { ...(await readInput(request, url, contract)), ...params };
  const runAs = (who: Actor | null): Promise<unknown> => handler(who, input, request);
  const result = await (actor ? runStandingIn(actor, key, input, runAs) : runAs(null));
  if (result instanceof Response) return result;
  if (!contract.output) return new Response(null, { status: 204 });
  // Parsing drops whatever the contract does not name, so a use case cannot send more by accident.
  return Response.json(contract.output.parse(result));
}

/** Every request to the API comes through here. */
export async function handle(request: Request): Promise<Response> {
  const url = new URL(request.url);
  let route = "unknown";
  let response: Response;
  try {
    const { key, params } = match(request.method, url.pathname);
    route = key;
    response = await respond(request, url, key, params);
  } catch (error) {
    response = errorResponse(error, route);
  }
  if (!response.headers.has("cache-control")) response.headers.set("cache-control", "no-store");
  response.headers.set("x-content-type-options", "nosniff");
  return response;
}

import { API_ROOT } from "@/lib/contracts/contract";
import { contracts, type RouteKey } from "@/lib/contracts/routes";
import { storable } from "../db/text";
import { Problem } from "./problem";

/** Paths that could match each other have the same shape, so a request tries only a few patterns. */
function shapeOf(path: string): string {
  const parts = path.replace(/\/$/, "").split("/");
  return `${parts[3]}/${parts.length}`;
}

const routes = new Map<string, { key: RouteKey; method: string; pattern: RegExp }[]>();
for (const key of Object.keys(contracts) as RouteKey[]) {
  const [method = "", path = ""] = key.split(" ");
  const source = path.replaceAll(".", "\\.").replace(/\{(\w+)\}/g, "(?<$1>[^/]+)");
  const shape = shapeOf(API_ROOT + path);
  const pattern = new RegExp(`^${API_ROOT}${source}/?$`);
  routes.set(shape, [...(routes.get(shape) ?? []), { key, method, pattern }]);
}

const noRoute = (): Problem =>
  new Problem(404, "not-found", `There is no such route. ${API_ROOT}/openapi.json lists them all.`);

export function matchRoute(
  method: string,
  pathname: string,
): { key: RouteKey; params: Record<string, string> } {
  const alike = routes.get(shapeOf(pathname)) ?? [];
  const wanted = method === "HEAD" ? "GET" : method;
  const route = alike.find((each) => each.method === wanted && each.pattern.test(pathname));
  if (!route) {
    const onPath = alike.filter(({ pattern }) => pattern.test(pathname));
    const allow = onPath.map((each) => each.method).join(", ");
    throw allow ? new Problem(405, "method", `This route takes ${allow}.`, {}, { allow }) : noRoute();
  }
  try {
    const groups = Object.entries(route.pattern.exec(pathname)?.groups ?? {});
    return {
      key: route.key,
      params: Object.fromEntries(groups.map(([name, value]) => [name, storable(decodeURIComponent(value))])),
    };
  } catch {
    throw noRoute();
  }
}

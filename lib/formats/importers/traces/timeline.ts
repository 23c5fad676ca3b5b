import { type Activity, readActivity, toolName } from "./activity";
import type { Span } from "./span";

const compare = (a: bigint, b: bigint): number => Number(a > b) - Number(a < b);
const speaks = ({ call }: Activity): boolean => Boolean(call && call.input.length + call.output.length > 0);

/** Each activity with its parent, parents first. Those whose parents form a cycle are left out. */
function topDown(activities: Activity[]): [Activity, Activity?][] {
  const children = new Map<string | undefined, Activity[]>();
  for (const { span } of activities) if (span.id) children.set(span.id, []);
  const order: [Activity, Activity?][] = [];
  for (const activity of activities) {
    const siblings = children.get(activity.span.parentId);
    if (siblings) siblings.push(activity);
    else order.push([activity]);
  }
  for (const [parent] of order)
    for (const child of children.get(parent.span.id) ?? []) order.push([child, parent]);
  return order;
}

function setAside(activity: Activity): void {
  activity.kind = "aside";
  activity.call = undefined;
}

/**
 * A framework, its client and the provider's library may each record one call, one inside the other. The
 * innermost that holds a reply stands for it, being what the model was really sent.
 */
function mergeNestedCalls(pairs: [inner: Activity, outer: Activity][]): void {
  const answeredInside = new Set<Activity>();
  for (const [inner, outer] of pairs.toReversed()) {
    if (answeredInside.has(inner) || inner.call?.output.length) answeredInside.add(outer);
    else if (inner.call && outer.call) {
      if (outer.call.input.length === 0) outer.call.input = inner.call.input;
      outer.call.model ??= inner.call.model;
      setAside(inner);
    }
  }
  for (const [{ call: inner }, { call: outer }] of pairs) {
    if (!inner || !outer) continue;
    if (inner.input.length === 0) inner.input = outer.input;
    if (inner.tools.length === 0) inner.tools = outer.tools;
    inner.model ??= outer.model;
  }
  answeredInside.forEach(setAside);
}

/** A trace's spans in order of time, each call once, each with the agent that it ran under. */
export function toTimeline(spans: Span[]): { activities: Activity[]; silentCalls: number } {
  // An exporter that retries sends a span twice.
  const activities = [...new Map(spans.map((span) => [span.id ?? span, span])).values()]
    .sort((a, b) => compare(a.start, b.start) || compare(a.end, b.end))
    .map(readActivity);

  // The nearest model call, tool or agent above each span. A call under a tool or an agent is a new call.
  const enclosing = new Map<Activity, Activity | undefined>();
  const nestedCalls: [Activity, Activity][] = [];
  const nestedTools: Activity[] = [];
  for (const [activity, parent] of topDown(activities)) {
    activity.agent ??= parent?.agent;
    // A judge's calls are not the agent's steps, and would give its verdict away.
    if (parent?.kind === "evaluator") Object.assign(activity, { kind: "evaluator", call: undefined });
    const outer = parent?.kind === "other" ? enclosing.get(parent) : parent;
    enclosing.set(activity, outer);
    if (outer?.kind !== activity.kind) continue;
    if (outer.kind === "model") nestedCalls.push([activity, outer]);
    if (outer.kind === "tool" && toolName(outer.span) === toolName(activity.span)) nestedTools.push(activity);
  }
  mergeNestedCalls(nestedCalls);
  nestedTools.forEach(setAside);
  const silent = activities.filter((activity) => activity.call && !speaks(activity));
  silent.forEach(setAside);
  return { activities, silentCalls: silent.length };
}

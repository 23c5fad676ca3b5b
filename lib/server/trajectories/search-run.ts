import { escapeRegExp } from "@/lib/domain/escape-regexp";
import type { Step } from "@/lib/domain/trajectory/schema";
import type { Actor } from "../auth/actor";
import { db } from "../db/client";
import { pageBy } from "../db/paging";
import type { Input, Output } from "../http/handler";
import { requireRunAccess } from "../visibility/run-access";
import { readStep } from "./stored";

type Route = "GET /tasks/{id}/search";

const PAGE = 50;
const AROUND = 60;

/** Only what a blind pass is shown: a hit in a step's metadata would give that away. */
function shownTexts({ context = [], reasoning, message, actions }: Step): (string | undefined)[] {
  const ofActions = actions.flatMap(({ type, raw, args, result }) => [
    type,
    raw,
    JSON.stringify(args),
    result?.text,
  ]);
  return [...context.map(({ text }) => text), reasoning, message, ...ofActions];
}

export async function searchRun(actor: Actor, { id, text, ...input }: Input<Route>): Promise<Output<Route>> {
  const { trajectoryId } = await requireRunAccess(db(), actor, id);
  const pattern = new RegExp(escapeRegExp(text), "i");
  const matches: Output<Route>["matches"] = [];
  const { from: last, cut } = pageBy(input, "asc", { step: "count" });
  for (let from = last?.step ?? -1; matches.length <= input.limit; from += PAGE) {
    const steps = await db().step.findMany({
      where: { trajectoryId, index: { gt: from } },
      take: PAGE,
      select: { index: true, body: true },
      orderBy: { index: "asc" },
    });
    for (const { index, body } of steps) {
      const hit = shownTexts(readStep(body)).find((each) => each !== undefined && pattern.test(each));
      const at = hit?.search(pattern) ?? 0;
      if (hit)
        matches.push({
          step: index,
          excerpt: hit.slice(Math.max(0, at - AROUND), at + text.length + AROUND),
        });
    }
    if (steps.length < PAGE) break;
  }
  const { page, next } = cut(matches);
  return { matches: page, next };
}

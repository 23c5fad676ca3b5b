import { agreementReport } from "@/lib/domain/quality/agreement-report";
import { teamReport } from "@/lib/domain/quality/team-report";
import { byName } from "@/lib/domain/quality/wording";
import type { Actor } from "../auth/actor";
import { db } from "../db/client";
import type { Input, Output } from "../http/handler";
import { readBacklog } from "./backlog";
import { paced } from "./paced";
import { openQuality } from "./scope";

type Team = "GET /projects/{slug}/quality";
type Agreement = "GET /projects/{slug}/quality/agreement";

/** People who have left the project keep their names, as their work stays. */
export async function namesOf(ids: Iterable<string>): Promise<(id: string) => string> {
  const users = await db().user.findMany({
    where: { id: { in: [...ids] } },
    select: { id: true, name: true },
  });
  const names = new Map(users.map(({ id, name }) => [id, name]));
  return (id) => names.get(id) ?? "Unknown";
}

export async function getQuality(actor: Actor, { slug, ...filter }: Input<Team>): Promise<Output<Team>> {
  const scope = await openQuality(actor, slug, filter);
  const { project, view, coverage } = scope;
  const [nameOf, backlog] = await Promise.all([namesOf(view.people), readBacklog(scope, filter)]);
  return {
    ...coverage,
    ...(await paced(teamReport(view, { settings: project.settings, backlog, now: Date.now(), nameOf }))),
    choices: {
      people: [...view.people].map((id) => ({ id, name: nameOf(id) })).sort((a, b) => byName(a.name, b.name)),
      policies: [...view.policies].sort(byName),
      rubrics: view.versions.map(({ number }) => number).sort((a, b) => b - a),
    },
  };
}

export async function getQualityAgreement(
  actor: Actor,
  { slug, field, inherited, ...filter }: Input<Agreement>,
): Promise<Output<Agreement>> {
  const { view, coverage } = await openQuality(actor, slug, filter);
  return { ...coverage, ...(await paced(agreementReport(view, field, inherited))) };
}

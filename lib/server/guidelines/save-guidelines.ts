import { requireProject } from "../auth/access";
import { type Db, lockName, transaction } from "../db/client";
import { recordEvent } from "../events/record";
import type { Handler, Input } from "../http/handler";
import { conflict } from "../http/problem";
import { notifyTeam } from "../notices/notify";
import { guidelinesVersion } from "./versions";

type Route = "PUT /projects/{slug}/guidelines";

/** The one way that guidelines change. Returns the version that then stands. */
export async function saveGuidelines(
  tx: Db,
  projectId: string,
  actorId: string,
  { text, note, base }: Omit<Input<Route>, "slug">,
): Promise<number> {
  await lockName(tx, `guidelines:${projectId}`);
  const { guidelines } = await tx.project.findUniqueOrThrow({
    where: { id: projectId },
    select: { guidelines: true },
  });
  const latest = await guidelinesVersion(tx, projectId);
  if (text === guidelines) return latest;
  if (base !== undefined && base !== latest)
    throw conflict(`Version ${latest} was saved while you edited, so yours was not.`, "stale");

  const number = latest + 1;
  await tx.guidelineVersion.createMany({
    data: { projectId, number, text, userId: actorId, note: note || null },
  });
  await tx.project.updateMany({ where: { id: projectId }, data: { guidelines: text } });
  await recordEvent(tx, { type: "guidelines.saved", actorId, projectId, data: { version: number } });
  const notice = {
    kind: "guidelines",
    text: `The guidelines are now at version ${number}.`,
    page: "guidelines?changes=guidelines",
  };
  await notifyTeam(tx, "everyone", { projectId, ...notice }, actorId);
  return number;
}

export const putGuidelines: Handler<Route> = (actor, { slug, ...change }) =>
  transaction(async (tx) => {
    const project = await requireProject(tx, actor, slug, "lead");
    return { version: await saveGuidelines(tx, project.id, actor.id, change) };
  });

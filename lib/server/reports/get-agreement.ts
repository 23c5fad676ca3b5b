import { fieldAgreement } from "@/lib/domain/quality/agreement-report";
import { requireProject } from "../auth/access";
import type { Actor } from "../auth/actor";
import { db } from "../db/client";
import type { Output } from "../http/handler";
import { catchUp } from "../quality/catch-up";
import { paced } from "../quality/paced";
import { viewOf } from "../quality/scope";
import { withheldTaskIds } from "../visibility/rule";
import { auditResults } from "./audit-results";

export async function getAgreement(
  actor: Actor,
  { slug }: { slug: string },
): Promise<Output<"GET /projects/{slug}/agreement">> {
  const { id: projectId } = await requireProject(db(), actor, slug, "lead");
  // Unlike the quality page, this never answers in part.
  await catchUp(projectId, Infinity);
  let withheld: string[] = [];
  const view = await viewOf(
    projectId,
    {},
    async () => (withheld = await withheldTaskIds(db(), actor, projectId)),
  );
  return {
    ...(await paced(fieldAgreement(view))),
    audits: await auditResults(projectId, withheld),
    withheld: withheld.length,
  };
}

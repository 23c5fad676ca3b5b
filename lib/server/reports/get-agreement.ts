import type { FieldAgreement } from "@/lib/contracts/reports";
import { AgreementLedger } from "@/lib/domain/reports/agreement-ledger";
import type { Rubric } from "@/lib/domain/rubric/schema";
import { requireProject } from "../auth/access";
import type { Actor } from "../auth/actor";
import { db } from "../db/client";
import type { Output } from "../http/handler";
import { giveWay } from "../jobs/give-way";
import { withheldTaskIds } from "../visibility/rule";
import { auditResults } from "./audit-results";
import { blindPairs } from "./blind-pairs";

export async function getAgreement(
  actor: Actor,
  { slug }: { slug: string },
): Promise<Output<"GET /projects/{slug}/agreement">> {
  const { id: projectId } = await requireProject(db(), actor, slug, "lead");
  const withheld = await withheldTaskIds(db(), actor, projectId);
  const versions = await db().rubricVersion.findMany({ where: { projectId }, orderBy: { number: "desc" } });
  const ledger = new AgreementLedger(
    versions.map(({ id, definition }) => ({ id, rubric: definition as Rubric })),
  );

  let tasks = 0;
  for await (const pair of blindPairs(projectId, withheld)) {
    ledger.add(pair);
    tasks++;
  }

  const fields: FieldAgreement[] = [];
  for (const pairs of ledger.fields) {
    const { scope, key, label } = pairs.field;
    fields.push({ scope, key, label, ...pairs.summarize() });
    // Resampling takes a while, and saves should not wait for every field.
    await giveWay();
  }
  return { tasks, fields, audits: await auditResults(projectId, withheld), withheld: withheld.length };
}

import type { SuggestionSetting } from "@/lib/contracts/suggestions";
import { DEFAULT_UNASSISTED_PERCENT } from "@/lib/domain/suggestions/suggest";
import { requireProject } from "../auth/access";
import { type Db, db, lockName, transaction } from "../db/client";
import { recordEvent } from "../events/record";
import type { Handler } from "../http/handler";
import { requirePredictor } from "../signals/predictors";

async function describeSetting(tx: Db, projectId: string): Promise<SuggestionSetting> {
  const [setting] = await tx.$queryRaw<SuggestionSetting[]>`
    SELECT o."signalId", o."unassistedPercent", (
      SELECT count(*)::int FROM "TrustedTask" u JOIN "Task" t ON t.id = u."taskId"
      WHERE u."projectId" = o."projectId" AND u.use = 'check' AND t.state = 'approved' AND (
        (SELECT provenance #>> '{adoptedFrom,name}' FROM "Revision" WHERE id = t."goldId") = s.name
        OR NOT EXISTS (SELECT 1 FROM "SignalRecord" r
          WHERE r."signalId" = s.id AND r."trajectoryId" = t."trajectoryId" AND r.cells <> '{}'))) AS "bareChecks"
    FROM "SuggestionSetting" o JOIN "Signal" s ON s.id = o."signalId" WHERE o."projectId" = ${projectId}`;
  return setting ?? { signalId: null, unassistedPercent: DEFAULT_UNASSISTED_PERCENT, bareChecks: 0 };
}

export const getSuggestionSetting: Handler<"GET /projects/{slug}/suggestions"> = async (actor, { slug }) =>
  describeSetting(db(), (await requireProject(db(), actor, slug, "lead")).id);

export const setSuggestions: Handler<"PUT /projects/{slug}/suggestions"> = (
  actor,
  { slug, signalId, unassistedPercent },
) =>
  transaction(async (tx) => {
    const { id: projectId } = await requireProject(tx, actor, slug, "lead");
    await lockName(tx, `suggestions:${projectId}`);
    const signal = signalId === null ? null : await requirePredictor(tx, projectId, signalId);
    await tx.suggestionSetting.deleteMany({ where: { projectId } });
    if (signal)
      await tx.suggestionSetting.createMany({ data: { projectId, signalId: signal.id, unassistedPercent } });
    const data = signal ? { name: signal.name, unassistedPercent } : {};
    await recordEvent(tx, { type: "suggestions.set", actorId: actor.id, projectId, data });
    return describeSetting(tx, projectId);
  });

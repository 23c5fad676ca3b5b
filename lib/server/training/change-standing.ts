import { lastGoodCheck } from "@/lib/domain/training/score";
import { requireProject } from "../auth/access";
import { transaction } from "../db/client";
import type { Handler } from "../http/handler";
import { conflict, notFound } from "../http/problem";
import { lockRoles } from "../projects/membership";
import { readTrackRecord, setStanding } from "./standing";

export const changeStanding: Handler<"PUT /projects/{slug}/members/{userId}/standing"> = (
  actor,
  { slug, userId, standing },
) =>
  transaction(async (tx) => {
    const { id: projectId } = await requireProject(tx, actor, slug, "lead");
    const roles = await lockRoles(tx, projectId, userId);
    const record = await readTrackRecord(tx, projectId, userId, "check");
    if (!record) throw notFound("member");
    if (record.standing === standing) return;
    if (roles.includes("lead"))
      throw conflict("A lead is neither paused nor examined. Change their roles first.");
    const doubtSince =
      standing === "paused" ? (lastGoodCheck(record.marked, record.rules) ?? record.since) : undefined;
    await setStanding(tx, { projectId, userId, standing, actorId: actor.id, doubtSince });
  });

import type { ImportNotice } from "@/lib/contracts/imports";
import { db } from "../db/client";
import type { Handler } from "../http/handler";
import { withheldTaskIds } from "../visibility/rule";
import { requireImport } from "./record";

export const listNotices: Handler<"GET /imports/{id}/notices"> = async (
  actor,
  { id, kind, after, limit },
) => {
  const { projectId } = await requireImport(actor, id);
  const withheld = await db().task.findMany({
    where: { id: { in: await withheldTaskIds(db(), actor, projectId) } },
    select: { trajectoryId: true },
  });
  const shown = [
    { trajectoryId: null },
    { trajectoryId: { notIn: withheld.map((task) => task.trajectoryId) } },
  ];
  const rows = await db().importNotice.findMany({
    where: { importId: id, kind, id: { gt: after }, OR: shown },
    orderBy: { id: "asc" },
    take: limit + 1,
  });
  return {
    notices: rows.slice(0, limit).map((row) => ({ ...row, kind: row.kind as ImportNotice["kind"] })),
    next: rows.length > limit ? (rows[limit - 1]?.id ?? null) : null,
  };
};

import type { ImportNotice } from "@/lib/contracts/imports";
import { db } from "../db/client";
import type { Handler } from "../http/handler";
import { requireImport } from "./record";

export const listNotices: Handler<"GET /imports/{id}/notices"> = async (
  actor,
  { id, kind, after, limit },
) => {
  await requireImport(actor, id);
  const rows = await db().importNotice.findMany({
    where: { importId: id, kind, id: { gt: after } },
    orderBy: { id: "asc" },
    take: limit + 1,
  });
  return {
    notices: rows.slice(0, limit).map((row) => ({ ...row, kind: row.kind as ImportNotice["kind"] })),
    next: rows.length > limit ? (rows[limit - 1]?.id ?? null) : null,
  };
};

import type { ImportSummary, ImportView } from "@/lib/contracts/imports";
import { requireRole } from "../auth/access";
import type { Actor } from "../auth/actor";
import { db } from "../db/client";
import type { Import } from "../db/generated/client";
import { notFound } from "../http/problem";

export const EMPTY_SUMMARY: ImportSummary = {
  added: 0,
  steps: 0,
  duplicates: 0,
  problems: 0,
  warnings: 0,
  skipped: 0,
  needsGoal: 0,
  goalsFound: 0,
  formats: {},
};

export const summaryOf = ({ summary }: Import): ImportSummary => summary as ImportSummary;

export function toImportView(row: Import): ImportView {
  return {
    id: row.id,
    name: row.name,
    status: row.status as ImportView["status"],
    progress: row.progress,
    summary: summaryOf(row),
    error: row.error,
    createdAt: row.createdAt.toISOString(),
    finishedAt: row.finishedAt?.toISOString() ?? null,
  };
}

export async function requireImport(actor: Actor, id: string): Promise<Import> {
  const row = await db().import.findUnique({ where: { id } });
  if (!row) throw notFound("import");
  requireRole(actor, row.projectId, "lead", "import");
  return row;
}

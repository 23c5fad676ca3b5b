import type { Version } from "@/lib/contracts/rubrics";
import { db } from "../db/client";
import { notFound } from "../http/problem";

// What the versions of rubrics and of guidelines have in common.

interface Row {
  number: number;
  userId: string | null;
  note: string | null;
  createdAt: Date;
}

export async function withAuthors<T extends Row>(rows: T[]): Promise<(Omit<T, "createdAt"> & Version)[]> {
  const ids = [...new Set(rows.flatMap(({ userId }) => userId ?? []))];
  const users = await db().user.findMany({ where: { id: { in: ids } }, select: { id: true, name: true } });
  return rows.map((row) => ({
    ...row,
    author: users.find(({ id }) => id === row.userId)?.name ?? null,
    createdAt: row.createdAt.toISOString(),
  }));
}

/** From an address. */
export function versionNumber(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw notFound("version");
  return Number(text);
}

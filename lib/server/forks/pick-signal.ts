import type { Db } from "../db/client";
import type { Prisma } from "../db/generated/client";
import { notFound } from "../http/problem";

interface Picked {
  signals: { id: string; name: string }[];
  signalId: string | null;
}

/** The replay signals that `where` finds, newest first, and the one that was asked for or else the first. */
export async function pickSignal(tx: Db, where: Prisma.SignalWhereInput, asked?: string): Promise<Picked> {
  const signals = await tx.signal.findMany({
    where: { ...where, kind: "replay" },
    orderBy: [{ createdAt: "desc" }, { name: "asc" }],
    select: { id: true, name: true },
  });
  if (asked && !signals.some(({ id }) => id === asked)) throw notFound("signal");
  return { signals, signalId: asked || (signals[0]?.id ?? null) };
}

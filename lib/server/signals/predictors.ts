import type { Db } from "../db/client";
import type { Prisma, Signal } from "../db/generated/client";
import { invalid, notFound } from "../http/problem";

// A replay signal measures effects. It predicts no labels, and must never reach a blind pass.

export const predictorsOf = (projectId: string): Prisma.SignalWhereInput => ({
  projectId,
  kind: { not: "replay" },
});

export async function requirePredictor(tx: Db, projectId: string, id: string): Promise<Signal> {
  const signal = await tx.signal.findUnique({ where: { id, projectId } });
  if (!signal) throw notFound("signal");
  if (signal.kind === "replay")
    throw invalid(`“${signal.name}” holds rollouts, which predict no labels. Choose another signal.`);
  return signal;
}

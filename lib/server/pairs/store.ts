import { createHash } from "node:crypto";
import { groundingOf } from "@/lib/domain/pairs/grounded";
import type { PairStatus } from "@/lib/domain/pairs/terms";
import type { Turn } from "@/lib/domain/trajectory/turn";
import { turnKey } from "@/lib/domain/trajectory/turn-key";
import type { Db } from "../db/client";
import { storable } from "../db/text";
import { readStep } from "../trajectories/stored";

/** What a pair's `key` column holds. */
export const pairKey = (turn: Turn): string => createHash("sha256").update(turnKey(turn)).digest("hex");

export interface BetterAction {
  taskId: string;
  step: number;
  turn: Turn;
  authorId: string | null;
}

export interface Decision {
  /** `proposed` takes a decision back. */
  status: PairStatus;
  deciderId: string;
  note?: string;
}

/**
 * Keeps a better action, once however often it is given.
 * Without a decision a new one waits for a lead, and a known one stays as it was decided.
 */
export async function saveBetterAction(
  tx: Db,
  { taskId, step, turn, authorId }: BetterAction,
  decision?: Decision,
): Promise<void> {
  const identity = { taskId, step, kind: "better", key: pairKey(turn) };
  const decided = decision && {
    status: decision.status,
    deciderId: decision.status === "proposed" ? null : decision.deciderId,
    note: decision.note ? storable(decision.note) : null,
  };
  const [{ projectId, body }] = await tx.$queryRaw<[{ projectId: string; body: string }]>`
    SELECT t."projectId", s.body FROM "Task" t JOIN "Step" s ON s."trajectoryId" = t."trajectoryId"
    WHERE t.id = ${taskId} AND s.index = ${step}`;
  const grounded = groundingOf(readStep(body), turn);
  await tx.pair.upsert({
    where: { taskId_step_kind_key: identity },
    create: { ...identity, projectId, body: JSON.stringify(turn), grounded, authorId, ...decided },
    update: decided ?? {},
  });
}

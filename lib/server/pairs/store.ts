import { createHash } from "node:crypto";
import type { PairStatus } from "@/lib/domain/pairs/terms";
import type { Turn } from "@/lib/domain/trajectory/turn";
import { turnKey } from "@/lib/domain/trajectory/turn-key";
import type { Db } from "../db/client";
import { storable } from "../db/text";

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
  await tx.pair.upsert({
    where: { taskId_step_kind_key: identity },
    create: { ...identity, body: JSON.stringify(turn), authorId, ...decided },
    update: decided ?? {},
  });
}

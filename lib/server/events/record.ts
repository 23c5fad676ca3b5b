import { type Db, json } from "../db/client";

export interface NewEvent {
  type: string;
  actorId: string | null;
  projectId?: string;
  taskId?: string;
  /** Never a cell's value or note: the log is read without the visibility rule. */
  data?: object;
}

/** Call it in the transaction that makes the change. */
export async function recordEvent(tx: Db, { data = {}, ...event }: NewEvent): Promise<void> {
  await tx.event.createMany({ data: { ...event, data: json(data) } });
}

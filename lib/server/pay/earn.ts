import type { Db } from "../db/client";
import type { Task } from "../workflow/load-task";

/** Called on a locked task whenever it is approved, and again when an auditor submits on it. */
export async function earn(_tx: Db, _task: Task, _adjudicatorId?: string): Promise<void> {}

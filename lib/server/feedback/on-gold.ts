import type { Db } from "../db/client";
import type { Approval } from "../review/approve";
import type { Task } from "../workflow/load-task";

/** Called on a locked task once its new gold is stored. */
export async function onGold(_tx: Db, _task: Task, _approval: Approval): Promise<void> {}

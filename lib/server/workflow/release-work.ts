import { leave } from "@/lib/domain/workflow/claims";
import type { Person } from "@/lib/domain/workflow/flow";
import { HELD_STATUSES } from "@/lib/domain/workflow/states";
import type { Db } from "../db/client";
import { lockTask } from "./load-task";
import { move } from "./move";

/** Frees whatever the person holds in roles that they no longer have, or may not use for now. */
export async function releaseWork(
  tx: Db,
  actor: { id: string } | null,
  projectId: string,
  person: Person,
  type = "member-left",
): Promise<void> {
  const held = await tx.pass.findMany({
    where: {
      userId: person.id,
      status: { in: HELD_STATUSES },
      role: { notIn: person.roles },
      task: { projectId },
    },
    select: { taskId: true, role: true },
    orderBy: { taskId: "asc" },
  });
  for (const { taskId, role } of held) {
    const event = { type, actorId: actor?.id ?? null, data: { role } };
    await move(tx, await lockTask(tx, taskId), event, (flow) => leave(flow, person));
  }
}

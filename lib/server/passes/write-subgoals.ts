import type { Actor } from "../auth/actor";
import { transaction } from "../db/client";
import { goalColumns } from "../goals/body";
import type { Input, Output } from "../http/handler";
import { conflict } from "../http/problem";
import { activate, lockOwnPass } from "./own-pass";

type Route = "PUT /passes/{id}/subgoals";

export function writeSubgoals(actor: Actor, { id, subgoals }: Input<Route>): Promise<Output<Route>> {
  return transaction(async (tx) => {
    const own = await lockOwnPass(tx, actor, id);
    await activate(tx, actor, own);
    const { versionId, text, reference } = own.task.goal;
    const { count } = await tx.goalVersion.updateMany({
      where: { id: versionId, frozen: false },
      data: goalColumns({ text, reference, subgoals }),
    });
    if (count === 0)
      throw conflict("This goal's subgoals are frozen. Only a lead can change them.", "frozen");
    return { subgoals };
  });
}

import { questionAt } from "@/lib/domain/cells/sheet";
import { stepBehind, topicOf } from "@/lib/domain/feedback/topic";
import { requireProject } from "../../auth/access";
import type { Actor } from "../../auth/actor";
import { type Db, transaction } from "../../db/client";
import { recordEvent } from "../../events/record";
import type { Handler } from "../../http/handler";
import { conflict, invalid } from "../../http/problem";
import { notifyTeam } from "../../notices/notify";
import { loadOwnPass, lockOwnPass } from "../../passes/own-pass";
import { goalExcerpt } from "../excerpts";
import { noticeOf } from "../notices";
import { showOverturned } from "../overturned/get-feedback";
import type { Body } from "./stored";

interface Asked {
  projectId: string;
  kind: "question" | "appeal";
  text: string;
  taskId?: string;
  path?: string;
  step?: number | null;
}

async function send(tx: Db, actor: Actor, asked: Asked, body: Body): Promise<{ id: string }> {
  await notifyTeam(tx, "leads", noticeOf(asked.projectId, asked.kind), actor.id);
  return tx.question.create({
    data: { ...asked, userId: actor.id, body: JSON.stringify(body) },
    select: { id: true },
  });
}

export const askInGeneral: Handler<"POST /projects/{slug}/questions"> = (actor, { slug, text }) =>
  transaction(async (tx) => {
    const { id: projectId } = await requireProject(tx, actor, slug, "member");
    return send(
      tx,
      actor,
      { projectId, kind: "question", text },
      { goal: null, topic: null, difference: null },
    );
  });

/** It does not look at whether the task is an exercise, so the asker cannot tell. */
export const askOnPass: Handler<"POST /passes/{id}/questions"> = (actor, { id, text, path, step }) =>
  transaction(async (tx) => {
    const { task } = await loadOwnPass(tx, actor, id);
    const { sheet, projectId } = task;
    const question = path === undefined ? null : questionAt(sheet, path);
    if (path !== undefined && !question) throw invalid("This task has no such cell.");
    if (step !== undefined && step >= sheet.reasoned.length) throw invalid("This task has no such step.");
    const inView = step ?? (question && stepBehind(sheet, question, {}));
    return send(
      tx,
      actor,
      { projectId, kind: "question", text, taskId: task.id, path, step: inView },
      { goal: goalExcerpt(task), topic: question && topicOf(sheet, question), difference: null },
    );
  });

export const appeal: Handler<"POST /passes/{id}/appeals"> = (actor, { id, path, reason }) =>
  transaction(async (tx) => {
    const own = await lockOwnPass(tx, actor, id);
    const { id: taskId, projectId } = own.task;
    const item = (await showOverturned(tx, actor, own)).find(({ topic }) => topic.path === path);
    if (!item)
      throw conflict("Only an overturned answer on an approved task can be appealed.", "not-overturned");
    if (item.appeal) throw conflict("You have appealed against this answer already.", "already-appealed");
    await recordEvent(tx, { type: "appealed", actorId: actor.id, projectId, taskId });
    return send(
      tx,
      actor,
      { projectId, kind: "appeal", text: reason, taskId, path, step: item.stepIndex },
      { goal: goalExcerpt(own.task), topic: item.topic, difference: item },
    );
  });

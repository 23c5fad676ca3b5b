import type { QueueOrderView } from "@/lib/contracts/order";
import {
  DEFAULT_RANDOM_PERCENT,
  type OrderBy,
  SIGNALS_TAKEN,
  usesSignal,
} from "@/lib/domain/signals/queue-order";
import { requireProject } from "../auth/access";
import { db, lockName, transaction } from "../db/client";
import type { QueueOrder } from "../db/generated/client";
import { recordEvent } from "../events/record";
import type { Handler } from "../http/handler";
import { invalid } from "../http/problem";
import { enqueue } from "../jobs/job";
import { requirePredictor } from "../signals/predictors";
import { orderJob } from "./jobs";

const describe = (order: QueueOrder | null): QueueOrderView => ({
  by: (order?.by ?? "import") as OrderBy,
  signals: order?.signalIds ?? [],
  randomPercent: order?.percent ?? DEFAULT_RANDOM_PERCENT,
  ordering: order?.through === null,
  covered: order?.covered ?? 0,
  uncovered: order?.uncovered ?? 0,
});

export const getOrder: Handler<"GET /projects/{slug}/order"> = async (actor, { slug }) => {
  const project = await requireProject(db(), actor, slug, "lead");
  return describe(await db().queueOrder.findUnique({ where: { projectId: project.id } }));
};

export const setOrder: Handler<"PUT /projects/{slug}/order"> = async (
  actor,
  { slug, by, signals, randomPercent },
) => {
  const order = await transaction(async (tx) => {
    const { id: projectId } = await requireProject(tx, actor, slug, "lead");
    const signalIds = [...new Set(signals)].sort();
    const [least, most] = SIGNALS_TAKEN[by];
    if (signalIds.length < least || signalIds.length > most)
      throw invalid(`signals: This order takes ${least === most ? least : `${least} to ${most}`}.`);
    for (const id of signalIds) await requirePredictor(tx, projectId, id);

    await lockName(tx, `order:${projectId}`);
    const old = await tx.queueOrder.findUnique({ where: { projectId } });
    if (!old && by === "import") return null;
    // Going back to the order of import keeps the share, as the gold drawn so far is still random.
    const percent = usesSignal(by) ? randomPercent : by === "random" ? 100 : old!.percent;
    const same = old?.by === by && old.percent === percent && old.signalIds.join() === signalIds.join();
    const data = { by, signalIds, percent, through: null, covered: 0, uncovered: 0 };
    await recordEvent(tx, { type: "queue.ordered", actorId: actor.id, projectId, data: { to: by } });
    return tx.queueOrder.upsert({
      where: { projectId },
      create: { projectId, ...data },
      update: { ...data, version: { increment: 1 }, ...(!same && { since: new Date() }) },
    });
  });
  if (order) await enqueue(orderJob, { projectId: order.projectId });
  return describe(order);
};

import { transaction } from "../db/client";
import { recordEvent } from "../events/record";
import type { Handler } from "../http/handler";
import { conflict } from "../http/problem";
import { requireWholePayroll } from "./access";
import { OPEN } from "./books";
import { lockBooks } from "./lock";

export const priceLines: Handler<"POST /projects/{slug}/payroll/unpriced"> = (actor, { slug, role, at }) =>
  transaction(async (tx) => {
    const { id: projectId } = await requireWholePayroll(tx, actor, slug);
    await lockBooks(tx, projectId);
    const rate =
      at === "nothing"
        ? { per: "task", micros: 0n }
        : await tx.payRate.findFirst({ where: { projectId, role }, orderBy: { id: "desc" } });
    if (!rate) throw conflict(`Set the ${role}'s rate first.`, "no-rate");

    const micros = String(rate.micros);
    const priced = await tx.$executeRaw`
      UPDATE "PayLine" SET per = ${rate.per}, rate = ${micros}::bigint,
        micros = ${micros}::bigint * CASE WHEN ${rate.per === "step"} THEN steps ELSE 1 END
      WHERE "projectId" = ${projectId} AND period = ${OPEN} AND role = ${role} AND micros IS NULL`;
    if (priced > 0)
      await recordEvent(tx, { type: "pay.priced", actorId: actor.id, projectId, data: { role, at, priced } });
    return { priced };
  });

import { totalOf } from "@/lib/domain/pay/earnings";
import { showMoney } from "@/lib/domain/pay/money";
import { sql, transaction } from "../db/client";
import { recordEvent } from "../events/record";
import type { Handler } from "../http/handler";
import { conflict, invalid } from "../http/problem";
import { notify } from "../notices/notify";
import { requireWholePayroll } from "./access";
import { openBooks } from "./books";
import { byPerson, dueBy, inBooks, lineTime, sumLines } from "./lines";
import { lockBooks } from "./lock";

export const closePeriod: Handler<"POST /projects/{slug}/payroll/periods"> = (actor, input) =>
  transaction(async (tx) => {
    const { id: projectId } = await requireWholePayroll(tx, actor, input.slug);
    await lockBooks(tx, projectId);
    const open = await openBooks(tx, projectId);
    const { currency, digits } = open;
    const [last] = open.periods;
    const closedAt = new Date();
    const until = input.until ? new Date(input.until) : closedAt;
    if (!currency) throw conflict("Set a rate first.", "no-rate");
    if (until > closedAt) throw invalid("A period cannot end in the future.");
    if (last && until <= new Date(last.until))
      throw conflict(`Period ${last.number} already covers that time.`, "closed");

    const number = (last?.number ?? 0) + 1;
    const taken = await tx.$executeRaw`
      UPDATE "PayLine" l SET period = ${number}, "activeMs" = ${lineTime}
      WHERE ${inBooks(open)} AND ${dueBy(until.toISOString())}`;
    if (taken === 0) throw conflict("There is no pay to close up to that time.", "nothing-due");
    await tx.payPeriod.createMany({
      data: { projectId, number, until, currency, digits, userId: actor.id, closedAt },
    });
    await recordEvent(tx, { type: "pay.closed", actorId: actor.id, projectId, data: { number } });

    const closed = await openBooks(tx, projectId, number);
    const people = await byPerson(tx, closed, await sumLines(tx, closed, sql`TRUE`));
    for (const { id, earnings } of people.filter(({ member }) => member)) {
      const text = `Pay period ${number} is closed. You earned ${showMoney(earnings.amount, currency)}.`;
      await notify(tx, [id], { projectId, kind: "pay-closed", text, page: `pay?period=${number}` });
    }
    const amounts = people.map(({ earnings }) => earnings);
    return { ...closed.period!, total: totalOf(amounts, digits) };
  });

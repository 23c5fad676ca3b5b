import { setTimeout as sleep } from "node:timers/promises";
import { EnvironmentFault } from "@/lib/domain/environment/fault";
import { type ProbeQuestion, whyUnaskable } from "@/lib/domain/probes/probe";
import { questionKey } from "@/lib/domain/probes/terms";
import type { Actor } from "../auth/actor";
import { type Db, db, transaction } from "../db/client";
import type { Handler } from "../http/handler";
import { conflict, invalid, Problem } from "../http/problem";
import { heartbeatMs, repeat, silentSince } from "../jobs/heartbeat";
import { activate, lockOwnPass, type OwnPass } from "../passes/own-pass";
import { runCheck } from "./checks";
import { offerChecks } from "./offer";
import { probesLeft, readProbes } from "./stored";

const POLL_MS = 250;

interface Place {
  own: OwnPass;
  /** The row that this call must fill. None where the question was asked before. */
  reserved?: string;
}

/** Takes a place in the budget under the task's lock, so that calls at once cannot overspend it. */
async function reserve(tx: Db, actor: Actor, passId: string, question: ProbeQuestion): Promise<Place> {
  const own = await lockOwnPass(tx, actor, passId);
  await activate(tx, actor, own);
  if (!own.task.revealed.includes(passId))
    throw conflict("Judge the goal and reveal the steps first.", "not-revealed");
  const checks = await offerChecks(tx, own);
  if (!checks) throw conflict("This project has no checks to probe with.", "no-checks");
  const unaskable = whyUnaskable(checks, question);
  if (unaskable) throw invalid(unaskable);

  await tx.probe.deleteMany({ where: { passId, answer: null, heartbeatAt: { lt: silentSince() } } });
  const taken = (await tx.probe.findMany({
    where: { passId },
    select: { check: true, args: true },
  })) as ProbeQuestion[];
  if (taken.some((other) => questionKey(other) === questionKey(question))) return { own };
  const { probesPerPass } = own.task.project.settings;
  if (taken.length >= probesPerPass)
    throw conflict(
      `You have used all the probes for this task: ${probesPerPass}. A lead can allow more.`,
      "probes-spent",
    );
  const { id } = await tx.probe.create({ data: { passId, ...question, heartbeatAt: new Date() } });
  return { own, reserved: id };
}

/** A call that fails gives its place back, as does one whose server falls silent. */
async function fill(id: string, { task }: OwnPass, question: ProbeQuestion): Promise<void> {
  const stopBeating = repeat(heartbeatMs(), () =>
    db().probe.updateMany({ where: { id }, data: { heartbeatAt: new Date() } }),
  );
  try {
    const answer = await runCheck(task, question, { urgent: true, retries: 0 });
    await db().probe.updateMany({ where: { id }, data: { answer } });
  } catch (error) {
    await db().probe.deleteMany({ where: { id } });
    // Never the fault's detail, which may quote the run's metadata.
    throw error instanceof EnvironmentFault
      ? new Problem(502, "environment-failed", `${error.message} No probe was used.`)
      : error;
  } finally {
    stopBeating();
  }
}

export const runProbe: Handler<"POST /passes/{id}/probes"> = async (actor, { id, ...question }) => {
  for (;;) {
    const { own, reserved } = await transaction((tx) => reserve(tx, actor, id, question));
    if (reserved) await fill(reserved, own, question);
    const probes = await readProbes(db(), own);
    const probe = probes.find((each) => questionKey(each) === questionKey(question));
    if (probe) return { probe, left: probesLeft(own, probes) };
    if (reserved) throw conflict("The answer could not be kept. Run the check again.");
    // Another call is asking the same.
    await sleep(POLL_MS);
  }
};

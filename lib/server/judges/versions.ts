import { buildPrompt, type Prompt } from "@/lib/domain/judges/prompt";
import { replySchema } from "@/lib/domain/judges/reply";
import type { Rubric } from "@/lib/domain/rubric/schema";
import type { Project } from "../auth/access";
import { type Db, db } from "../db/client";
import type { Judge, JudgeVersion, ModelEndpoint } from "../db/generated/client";
import type { Handler } from "../http/handler";
import { conflict, notFound } from "../http/problem";
import { projectChecks } from "../probes/checks";
import { requireJudge } from "./access";

export interface Draft {
  endpoint: ModelEndpoint | null;
  prompt: Prompt | null;
  latest: JudgeVersion | null;
  /** The latest version, if nothing has changed since. */
  current: JudgeVersion | null;
}

export const promptOf = ({ prompt }: JudgeVersion): Prompt => JSON.parse(prompt) as Prompt;

/** What the judge's next run would use. */
export async function draftOf(tx: Db, judge: Judge, project: Project): Promise<Draft> {
  const newest = { orderBy: { number: "desc" } } as const;
  const { definition } = await tx.rubricVersion.findFirstOrThrow({
    where: { projectId: project.id },
    ...newest,
  });
  const latest = await tx.judgeVersion.findFirst({ where: { judgeId: judge.id }, ...newest });
  const endpoint = judge.endpointId
    ? await tx.modelEndpoint.findUnique({ where: { id: judge.endpointId } })
    : null;
  const { guidelines, settings } = project;
  const prompt = buildPrompt({
    ...judge,
    rubric: definition as Rubric,
    guidelines,
    propagation: settings.propagation,
    probes:
      judge.probes > 0 ? { budget: judge.probes, checks: await projectChecks(tx, project.id) } : undefined,
  });
  const same =
    latest?.prompt === JSON.stringify(prompt) &&
    latest.endpointId === endpoint?.id &&
    latest.model === endpoint.model;
  return { endpoint, prompt, latest, current: same ? latest : null };
}

export function requireRunnable({ endpoint, prompt }: Draft): { endpoint: ModelEndpoint; prompt: Prompt } {
  if (!prompt) throw conflict("The rubric has no step label, outcome or decisive step for a judge to give.");
  if (!endpoint) throw conflict("The judge's endpoint was removed. Choose another.");
  if (prompt.probes?.checks.length === 0)
    throw conflict(
      "The judge has probes, but this project no longer has an environment with checks. Set its probes to 0.",
    );
  return { endpoint, prompt };
}

const signalName = (judge: Judge, number: number): string => `${judge.name} v${number}`;

/** An upload, or a deleted judge of this name, may have taken a name. */
async function nextNumber(tx: Db, judge: Judge): Promise<number> {
  for (let number = judge.lastVersion + 1; ; number++)
    if (!(await tx.signal.count({ where: { projectId: judge.projectId, name: signalName(judge, number) } })))
      return number;
}

/** The version that a run uses, which is made now if anything has changed. Hold the judge's lock. */
export async function freezeVersion(tx: Db, judge: Judge, project: Project): Promise<JudgeVersion> {
  const draft = await draftOf(tx, judge, project);
  if (draft.current) return draft.current;
  const { endpoint, prompt } = requireRunnable(draft);
  const number = await nextNumber(tx, judge);
  await tx.judge.update({ where: { id: judge.id }, data: { lastVersion: number } });
  const signal = await tx.signal.create({
    data: {
      projectId: project.id,
      name: signalName(judge, number),
      source: endpoint.model,
      kind: "judge",
      family: judge.name,
      split: "tuning",
    },
  });
  return tx.judgeVersion.create({
    data: {
      judgeId: judge.id,
      number,
      signalId: signal.id,
      endpointId: endpoint.id,
      model: endpoint.model,
      prompt: JSON.stringify(prompt),
    },
  });
}

export const getPrompt: Handler<"GET /judges/{id}/prompt"> = async (actor, { id, version: number }) => {
  const { judge, project } = await requireJudge(actor, id);
  const all = await db().judgeVersion.findMany({
    where: { judgeId: id },
    select: { number: true },
    orderBy: { number: "desc" },
  });
  const shown = ({ text, form }: Prompt): { versions: number[]; text: string; schema: string } => ({
    versions: all.map((each) => each.number),
    text,
    schema: JSON.stringify(replySchema(form), null, 2),
  });
  const draft = await draftOf(db(), judge, project);
  const frozen = number
    ? await db().judgeVersion.findFirst({ where: { judgeId: id, number } })
    : draft.current;
  if (frozen)
    return { version: frozen.number, frozen: true, model: frozen.model, ...shown(promptOf(frozen)) };
  if (number) throw notFound("version");
  const { endpoint, prompt } = requireRunnable(draft);
  return { version: await nextNumber(db(), judge), frozen: false, model: endpoint.model, ...shown(prompt) };
};

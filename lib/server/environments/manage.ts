import type { EnvironmentView } from "@/lib/contracts/environments";
import { requireAdmin } from "../auth/access";
import { type Db, db, lockName, transaction } from "../db/client";
import type { Environment } from "../db/generated/client";
import { type Page, pageBy, type PageInput } from "../db/paging";
import { recordEvent } from "../events/record";
import type { Handler } from "../http/handler";
import { invalidField, notFound } from "../http/problem";
import { resealKey, sealKey } from "../outbound/keys";
import { checksOf } from "./stored";

const include = { _count: { select: { projects: true } } };
type Row = Environment & { _count: { projects: number } };

function toView({ sealedKey, _count, createdAt, ...rest }: Row): EnvironmentView {
  const hasKey = sealedKey !== null;
  return { ...rest, ..._count, checks: checksOf(rest), hasKey, createdAt: createdAt.toISOString() };
}

export async function requireEnvironment(tx: Db, id: string): Promise<Environment> {
  const environment = await tx.environment.findUnique({ where: { id } });
  if (!environment) throw notFound("environment");
  return environment;
}

/** Changes to the environments, and to which project has which, take this first. */
export const lockEnvironments = (tx: Db): Promise<unknown> => lockName(tx, "environments");

async function requireFreeName(tx: Db, name: string, ownId?: string): Promise<void> {
  if (await tx.environment.count({ where: { name, id: { not: ownId } } }))
    throw invalidField("name", "Another environment has this name.");
}

export async function pageOfEnvironments(input: PageInput): Promise<Page<Row>> {
  const { after, orderBy, take, cut } = pageBy(input, "asc", { name: "text" });
  return cut(await db().environment.findMany({ where: { AND: after }, orderBy, take, include }));
}

export const listEnvironments: Handler<"GET /admin/environments"> = async (actor, input) => {
  requireAdmin(actor);
  const { page, next } = await pageOfEnvironments(input);
  return { environments: page.map(toView), next };
};

export const addEnvironment: Handler<"POST /admin/environments"> = async (actor, { key, ...given }) => {
  requireAdmin(actor);
  return transaction(async (tx) => {
    await lockEnvironments(tx);
    await requireFreeName(tx, given.name);
    await recordEvent(tx, { type: "environment.added", actorId: actor.id, data: { name: given.name } });
    const sealedKey = key && sealKey(key, given.baseUrl);
    return toView(await tx.environment.create({ data: { ...given, sealedKey }, include }));
  });
};

export const changeEnvironment: Handler<"PATCH /admin/environments/{id}"> = async (
  actor,
  { id, key, ...given },
) => {
  requireAdmin(actor);
  return transaction(async (tx) => {
    await lockEnvironments(tx);
    const before = await requireEnvironment(tx, id);
    const { name = before.name } = given;
    await requireFreeName(tx, name, id);
    const data = { ...given, sealedKey: resealKey(before, given.baseUrl, key) };
    await recordEvent(tx, { type: "environment.changed", actorId: actor.id, data: { name } });
    return toView(await tx.environment.update({ where: { id }, data, include }));
  });
};

export const removeEnvironment: Handler<"DELETE /admin/environments/{id}"> = async (actor, { id }) => {
  requireAdmin(actor);
  await transaction(async (tx) => {
    await lockEnvironments(tx);
    const { name } = await requireEnvironment(tx, id);
    await tx.environment.delete({ where: { id } });
    await recordEvent(tx, { type: "environment.removed", actorId: actor.id, data: { name } });
  });
};

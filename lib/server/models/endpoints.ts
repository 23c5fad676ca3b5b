import type { EndpointView } from "@/lib/contracts/models";
import { requireAdmin, requireProject } from "../auth/access";
import { type Db, db, lockName, transaction } from "../db/client";
import type { ModelEndpoint } from "../db/generated/client";
import { type Page, pageBy, type PageInput } from "../db/paging";
import { recordEvent } from "../events/record";
import type { Handler } from "../http/handler";
import { invalidField, notFound } from "../http/problem";
import { resealKey, sealKey } from "../outbound/keys";

const include = { _count: { select: { judges: true } } };
type Row = ModelEndpoint & { _count: { judges: number } };

function toView({ sealedKey, _count, createdAt, ...rest }: Row): EndpointView {
  return { ...rest, hasKey: sealedKey !== null, judges: _count.judges, createdAt: createdAt.toISOString() };
}

export async function requireEndpoint(tx: Db, id: string): Promise<ModelEndpoint> {
  const endpoint = await tx.modelEndpoint.findUnique({ where: { id } });
  if (!endpoint) throw notFound("model endpoint");
  return endpoint;
}

async function requireFreeName(tx: Db, name: string, ownId?: string): Promise<void> {
  await lockName(tx, "model-endpoints");
  const twin = await tx.modelEndpoint.findUnique({ where: { name } });
  if (twin && twin.id !== ownId) throw invalidField("name", "Another endpoint has this name.");
}

async function readPage(input: PageInput): Promise<Page<Row>> {
  const { after, orderBy, take, cut } = pageBy(input, "asc", { name: "text" });
  return cut(await db().modelEndpoint.findMany({ where: { AND: after }, orderBy, take, include }));
}

export const listEndpoints: Handler<"GET /admin/models"> = async (actor, input) => {
  requireAdmin(actor);
  const { page, next } = await readPage(input);
  return { models: page.map(toView), next };
};

export const listChoices: Handler<"GET /projects/{slug}/models"> = async (actor, { slug, ...input }) => {
  await requireProject(db(), actor, slug, "lead");
  const { page, next } = await readPage(input);
  return { models: page.map(({ id, name, model }) => ({ id, name, model })), next };
};

export const addEndpoint: Handler<"POST /admin/models"> = async (actor, { key, ...given }) => {
  requireAdmin(actor);
  return transaction(async (tx) => {
    await requireFreeName(tx, given.name);
    const data = { ...given, sealedKey: key && sealKey(key, given.baseUrl) };
    await recordEvent(tx, { type: "model.added", actorId: actor.id, data: { name: given.name } });
    return toView(await tx.modelEndpoint.create({ data, include }));
  });
};

export const changeEndpoint: Handler<"PATCH /admin/models/{id}"> = async (actor, { id, key, ...given }) => {
  requireAdmin(actor);
  return transaction(async (tx) => {
    const before = await requireEndpoint(tx, id);
    const { name = before.name } = given;
    await requireFreeName(tx, name, id);
    const data = { ...given, sealedKey: resealKey(before, given.baseUrl, key) };
    await recordEvent(tx, { type: "model.changed", actorId: actor.id, data: { name } });
    return toView(await tx.modelEndpoint.update({ where: { id }, data, include }));
  });
};

export const removeEndpoint: Handler<"DELETE /admin/models/{id}"> = async (actor, { id }) => {
  requireAdmin(actor);
  await transaction(async (tx) => {
    const { name } = await requireEndpoint(tx, id);
    await tx.modelEndpoint.deleteMany({ where: { id } });
    await recordEvent(tx, { type: "model.removed", actorId: actor.id, data: { name } });
  });
};

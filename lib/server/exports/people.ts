import { createHash } from "node:crypto";
import { db } from "../db/client";

/** What an export calls the person with this user id. */
export type NameOf = (userId: string) => string;

export interface Naming {
  /** Real names in place of pseudonyms. */
  names?: boolean;
}

/** The same in every export of a project, and different in each project. */
function pseudonym(projectId: string, userId: string): string {
  return `person-${createHash("sha256").update(`${projectId}:${userId}`).digest("hex").slice(0, 10)}`;
}

/** Two people in a project who share a name are numbered, so that their work is not taken for one person's. */
async function realNames(projectId: string): Promise<Map<string, string>> {
  const users = await db().$queryRaw<{ id: string; name: string; place: number }[]>`
    SELECT id, name, row_number() OVER (PARTITION BY name ORDER BY "createdAt", id)::int AS place FROM "User"
    WHERE id IN (
      SELECT "userId" FROM "Member" WHERE "projectId" = ${projectId}
      UNION SELECT "actorId" FROM "Event" WHERE "projectId" = ${projectId}
      UNION SELECT r."userId" FROM "Revision" r JOIN "Task" t ON t.id = r."taskId" WHERE t."projectId" = ${projectId})`;
  return new Map(users.map(({ id, name, place }) => [id, place > 1 ? `${name} (${place})` : name]));
}

export async function namerFor(projectId: string, { names }: Naming): Promise<NameOf> {
  const real = names ? await realNames(projectId) : undefined;
  return (userId) => real?.get(userId) ?? pseudonym(projectId, userId);
}

const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/g;

/** Finds user ids in the JSON text by their value, so that none slips out through a field or an event that is added later. */
export async function renameUsers<Row extends { history: string }>(
  rows: Row[],
  nameOf: NameOf,
): Promise<Row[]> {
  const ids = [...new Set(rows.flatMap(({ history }) => history.match(UUID) ?? []))];
  const users = await db().$queryRaw<{ id: string }[]>`SELECT id FROM "User" WHERE id = ANY(${ids}::text[])`;
  const escaped = new Map(users.map(({ id }) => [id, JSON.stringify(nameOf(id)).slice(1, -1)]));
  return rows.map((row) => ({ ...row, history: row.history.replace(UUID, (id) => escaped.get(id) ?? id) }));
}

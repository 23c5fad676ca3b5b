import type { Db } from "../../db/client";

/** Returns how many tasks it changed, each of which it logs. */
export function prioritise(tx: Db, actorId: string, ids: string[], priority: number): Promise<number> {
  return tx.$executeRaw`
    WITH old AS (
      SELECT id, priority FROM "Task" WHERE id = ANY(${ids}::text[]) AND priority <> ${priority}
      ORDER BY id FOR NO KEY UPDATE),
    changed AS (
      UPDATE "Task" t SET priority = ${priority} FROM old WHERE t.id = old.id AND t.id = ANY(${ids}::text[])
      RETURNING t.id, t."projectId", t.priority, old.priority AS was)
    INSERT INTO "Event" ("projectId", "taskId", "actorId", type, data)
    SELECT "projectId", id, ${actorId}, 'prioritised', jsonb_build_object('priority', priority, 'was', was) FROM changed`;
}

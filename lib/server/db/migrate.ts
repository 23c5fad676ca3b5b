import { readdir, readFile } from "node:fs/promises";
import path from "node:path";

export interface Migration {
  name: string;
  sql: string;
}

/** The little that migrating needs, so that it works alike on both databases. */
export interface SqlSession {
  exec(sql: string): Promise<unknown>;
  query<Row>(sql: string, values?: unknown[]): Promise<{ rows: Row[] }>;
}

export type InTransaction = (work: (session: SqlSession) => Promise<void>) => Promise<void>;

export async function readMigrations(root: string): Promise<Migration[]> {
  const folder = path.join(root, "prisma/migrations");
  const entries = await readdir(folder, { withFileTypes: true });
  const names = entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
  return Promise.all(
    names
      .sort()
      .map(async (name) => ({ name, sql: await readFile(path.join(folder, name, "migration.sql"), "utf8") })),
  );
}

/** One transaction a migration, under a lock, so that servers that start together apply each once. */
export async function migrate(inTransaction: InTransaction, migrations: Migration[]): Promise<void> {
  for (const { name, sql } of migrations) {
    await inTransaction(async (session) => {
      await session.exec(`
        SELECT pg_advisory_xact_lock(hashtext('goldstep.migrate'));
        CREATE TABLE IF NOT EXISTS _migrations (name text PRIMARY KEY, applied_at timestamptz NOT NULL DEFAULT now())`);
      const applied = (await session.query<{ name: string }>("SELECT name FROM _migrations")).rows.map(
        (row) => row.name,
      );
      const unknown = applied.find((each) => !migrations.some((migration) => migration.name === each));
      if (unknown) {
        throw new Error(
          `This data was written by a newer Goldstep (migration ${unknown}). Upgrade Goldstep to open it.`,
        );
      }
      if (applied.includes(name)) return;
      await session.exec(sql);
      await session.query("INSERT INTO _migrations (name) VALUES ($1)", [name]);
    });
  }
}

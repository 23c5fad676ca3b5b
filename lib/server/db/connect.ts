import path from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import type PgBoss from "pg-boss";
import { PrismaPGlite } from "pglite-prisma-adapter";
import type { Logger } from "pino";
import type { Config } from "../runtime/config";
import { PrismaClient } from "./generated/client";
import { lockFolder } from "./lock";
import { type InTransaction, migrate, readMigrations } from "./migrate";

interface Driver {
  adapter: PrismaPg | PrismaPGlite;
  inTransaction: InTransaction;
  jobDb: PgBoss.Db;
  close(): Promise<void>;
}

async function embedded(dataDir: string): Promise<Driver> {
  const unlock = lockFolder(dataDir);
  const lite = await PGlite.create(path.join(dataDir, "database"));
  return {
    adapter: new PrismaPGlite(lite),
    inTransaction: (work) => lite.transaction(work),
    jobDb: {
      async executeSql(text, values?: unknown[]) {
        if (values?.length) return lite.query(text, values);
        // pg-boss sends scripts with their own BEGIN; one that failed would leave the only connection inside it.
        const results = await lite.transaction((tx) => tx.exec(text));
        return results.findLast(({ rows }) => rows.length > 0) ?? { rows: [] };
      },
    },
    close: () => lite.close().finally(unlock),
  };
}

function postgres(connectionString: string, log: Logger): Driver {
  const pool = new pg.Pool({ connectionString, max: 10, options: "-c TimeZone=UTC" });
  pool.on("error", (error) => log.warn({ cause: error.message }, "an idle database connection failed"));
  return {
    adapter: new PrismaPg(pool),
    async inTransaction(work) {
      const client = await pool.connect();
      try {
        await client.query("BEGIN");
        await work({
          exec: (sql) => client.query(sql),
          query: async (sql, values) => ({ rows: (await client.query(sql, values)).rows }),
        });
        await client.query("COMMIT");
      } finally {
        // Closing the connection rolls back whatever did not commit.
        client.release(true);
      }
    },
    jobDb: { executeSql: (text, values) => pool.query(text, values) },
    close: () => pool.end(),
  };
}

export interface Database extends Pick<Driver, "jobDb" | "close"> {
  db: PrismaClient;
}

export async function connect(config: Config, log: Logger): Promise<Database> {
  const driver = config.databaseUrl ? postgres(config.databaseUrl, log) : await embedded(config.dataDir);
  try {
    await migrate(driver.inTransaction, await readMigrations(config.root));
  } catch (error) {
    await driver.close();
    throw error;
  }
  // The embedded database runs one transaction at a time, so the rest must be willing to wait.
  const db = new PrismaClient({
    adapter: driver.adapter,
    transactionOptions: { maxWait: 60_000, timeout: 120_000 },
  });
  return { db, jobDb: driver.jobDb, close: () => db.$disconnect().finally(driver.close) };
}

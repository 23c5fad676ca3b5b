import { readdir, readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import path from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";
import * as engine from "@prisma/schema-engine-wasm/schema_engine_bg";
import { PrismaPGlite } from "pglite-prisma-adapter";
import { readMigrations } from "@/lib/server/db/migrate";

/** Prisma's native schema engine is a download that can fail, so its WebAssembly build does the work. */
async function loadEngine(): Promise<void> {
  const glue = createRequire(import.meta.url).resolve("@prisma/schema-engine-wasm/schema_engine_bg");
  const wasm = await readFile(path.join(path.dirname(glue), "schema_engine_bg.wasm"));
  const { instance } = await WebAssembly.instantiate(wasm, { "./schema_engine_bg.js": engine });
  engine.__wbg_set_wasm(instance.exports);
  (instance.exports.__wbindgen_start as (() => void) | undefined)?.();
}

/** The schema's files as one text. */
export async function readSchema(root: string): Promise<string> {
  const folder = path.join(root, "prisma");
  const names = (await readdir(folder, { recursive: true })).filter((name) => name.endsWith(".prisma"));
  const texts = await Promise.all(names.sort().map((name) => readFile(path.join(folder, name), "utf8")));
  return texts.join("\n");
}

/** The SQL that the migrations lack to match the schema, or null. */
export async function missingSql(root: string, schema: string): Promise<string | null> {
  await loadEngine();
  const lite = new PGlite();
  for (const { sql } of await readMigrations(root)) await lite.exec(sql);

  const adapter = bindMigrationAwareSqlAdapterFactory(new PrismaPGlite(lite));
  const schemaEngine = await engine.SchemaEngine.new(
    { datamodels: [["schema.prisma", schema]] },
    () => {},
    adapter,
  );
  const files = [{ path: "schema.prisma", content: schema }];
  const { exitCode, stdout } = await schemaEngine.diff({
    from: { tag: "schemaDatasource", files, configDir: "." },
    to: { tag: "schemaDatamodel", files },
    script: true,
    exitCode: true,
    filters: { externalTables: [], externalEnums: [] },
  });
  await lite.close();
  return exitCode === 0 ? null : stdout;
}

import { mkdir, writeFile } from "node:fs/promises";
import { missingSql, readSchema } from "./schema-diff";

const name = process.argv[2];
if (!name || !/^[a-z0-9_]+$/.test(name))
  throw new Error("Name the migration: npm run migration -- add_thing");

const sql = await missingSql(".", await readSchema("."));
if (sql === null) {
  console.log("The migrations already match the schema.");
} else {
  const folder = `prisma/migrations/${new Date().toISOString().replace(/\D/g, "").slice(0, 14)}_${name}`;
  await mkdir(folder);
  await writeFile(`${folder}/migration.sql`, `${sql.trim()}\n`);
  console.log(`Wrote ${folder}/migration.sql`);
}

import { expect, test } from "vitest";
import { missingSql, readSchema } from "@/scripts/schema-diff";

test("the migrations give the schema, and drift would be seen", async () => {
  const schema = await readSchema(".");
  // One diff shows both: it holds the planted table and nothing else.
  const sql = await missingSql(".", `${schema}\nmodel Planted {\n  id Int @id\n}\n`);
  expect(sql.match(/^-- .*/gm)).toEqual(["-- CreateTable"]);
  expect(sql).toContain('CREATE TABLE "Planted"');
});

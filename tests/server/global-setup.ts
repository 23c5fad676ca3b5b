import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { PGlite } from "@electric-sql/pglite";

/** Creating an embedded database takes seconds, so each test file copies this empty one and migrates it. */
export default async function setup({ provide }) {
  if (process.env.TEST_DATABASE_URL) return;
  const folder = await mkdtemp(path.join(tmpdir(), "goldstep-empty-"));
  await (await PGlite.create(folder)).close();
  provide("emptyDatabase", folder);
  return () => rm(folder, { recursive: true, force: true });
}

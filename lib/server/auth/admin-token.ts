import { existsSync } from "node:fs";
import { readFile, rm, writeFile } from "node:fs/promises";
import { hostname } from "node:os";
import path from "node:path";
import { db } from "../db/client";
import { runtime } from "../runtime/current";
import { hashSecret, newSecret } from "./secrets";

const SYSTEM_EMAIL = "admin-token@goldstep.invalid";

/** Whoever can read the data folder can administer it. The token survives restarts. */
export async function ensureAdminToken(): Promise<string> {
  const file = path.join(runtime().config.dataDir, "admin-token");
  const kept = existsSync(file) ? (await readFile(file, "utf8")).trim() : "";
  if (kept && (await db().apiToken.count({ where: { hash: hashSecret(kept) } }))) return kept;

  const user = { email: SYSTEM_EMAIL, name: "Admin token", admin: true, system: true };
  await db().user.createMany({ data: user, skipDuplicates: true });
  const { secret, hash } = newSecret("gs_");
  // Naming it for its file lets each server on a shared database keep a token of its own.
  const name = `${hostname()}:${file}`;
  await db().apiToken.deleteMany({ where: { name, user: { system: true } } });
  await db().apiToken.create({ data: { name, hash, user: { connect: { email: SYSTEM_EMAIL } } } });
  await rm(file, { force: true });
  await writeFile(file, `${secret}\n`, { mode: 0o600 });
  return secret;
}

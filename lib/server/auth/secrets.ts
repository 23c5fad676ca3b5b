import { createHash, randomBytes } from "node:crypto";

/** Tokens and link codes are long and random, so a fast hash keeps them safe at rest. */
export function hashSecret(secret: string): string {
  return createHash("sha256").update(secret).digest("hex");
}

export function newSecret(prefix = ""): { secret: string; hash: string } {
  const secret = prefix + randomBytes(24).toString("base64url");
  return { secret, hash: hashSecret(secret) };
}

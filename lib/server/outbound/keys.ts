import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from "node:crypto";
import { invalidField } from "../http/problem";
import { runtime } from "../runtime/current";

// A sealed key names the secret that sealed it, so setting GOLDSTEP_SECRET_KEY later breaks none.
// The address is authenticated with it: a row whose address was changed cannot send the key elsewhere.

export interface Keyed {
  sealedKey: string | null;
  baseUrl: string;
}

const CIPHER = "aes-256-gcm";

function cipherKey(source: string): Buffer {
  const { config, secret } = runtime();
  const material = source === "instance" ? secret : (config.models.secretKey ?? "");
  return Buffer.from(hkdfSync("sha256", material, "", "goldstep model keys", 32));
}

export function sealKey(key: string, baseUrl: string): string {
  const source = runtime().config.models.secretKey ? "setting" : "instance";
  const nonce = randomBytes(12);
  const cipher = createCipheriv(CIPHER, cipherKey(source), nonce).setAAD(Buffer.from(baseUrl));
  const sealed = Buffer.concat([cipher.update(key), cipher.final()]);
  return [source, ...[nonce, cipher.getAuthTag(), sealed].map((part) => part.toString("base64url"))].join(
    ".",
  );
}

/** What to store when an address or a key changes. Undefined keeps the key, and null removes it. */
export function resealKey(
  before: Keyed,
  baseUrl = before.baseUrl,
  key?: string | null,
): string | null | undefined {
  // Or an admin could read a key by sending it to a server of their own.
  if (baseUrl !== before.baseUrl && before.sealedKey && key === undefined)
    throw invalidField("key", "Enter the key again, as the address has changed.");
  return key && sealKey(key, baseUrl);
}

/** Null where there is none, and undefined where it cannot be read. */
export function openKey({ sealedKey, baseUrl }: Keyed): string | null | undefined {
  if (sealedKey === null) return null;
  const [source, ...parts] = sealedKey.split(".");
  const [nonce, tag, sealed] = parts.map((part) => Buffer.from(part, "base64url"));
  try {
    const cipher = createDecipheriv(CIPHER, cipherKey(source!), nonce!, { authTagLength: 16 });
    cipher.setAAD(Buffer.from(baseUrl)).setAuthTag(tag!);
    return Buffer.concat([cipher.update(sealed!), cipher.final()]).toString();
  } catch {
    return undefined;
  }
}

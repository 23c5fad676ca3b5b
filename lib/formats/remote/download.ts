import { setTimeout } from "node:timers/promises";
import { AwsV4Signer } from "aws4fetch";
import { type RemoteSettings, S3_SETTINGS } from "./settings";
import { isAllowed, s3Object, webAddress } from "./sources";

interface Target {
  url: URL;
  headers?: Headers;
}

const MAX_REDIRECTS = 5;
const RETRY_WAITS_MS = [200, 800];

async function targetOf(address: string, { s3 }: RemoteSettings): Promise<Target | string> {
  const object = s3Object(address);
  if (!object) return { url: new URL(address) };
  if (!s3) return `a bucket is read only where ${S3_SETTINGS} are set`;
  const key = object.key.toWellFormed().split("/").map(encodeURIComponent).join("/");
  const { endpoint, ...credentials } = s3;
  return new AwsV4Signer({
    url: `${endpoint}/${object.bucket}/${key}`,
    service: "s3",
    ...credentials,
  }).sign();
}

/** Tries again where the store is busy or the connection breaks. */
async function request({ url, headers }: Target, signal: AbortSignal): Promise<Response> {
  const send = (): Promise<Response> => fetch(url, { headers, signal, redirect: "manual" });
  for (const wait of RETRY_WAITS_MS) {
    const response = await send().catch(() => undefined);
    if (response && response.status < 500 && response.status !== 429) return response;
    await response?.body?.cancel();
    await setTimeout(wait, undefined, { signal });
  }
  return send();
}

async function bodyOf({ body }: Response, maxBytes: number): Promise<Buffer | string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    if ((size += chunk.length) > maxBytes)
      return `it is over the limit of ${maxBytes.toLocaleString("en")} bytes (GOLDSTEP_MAX_FETCH_BYTES)`;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** The bytes at an allowed address, or why the store gave none. Throws where no answer comes. */
export async function download(
  address: string,
  sources: string[],
  settings: RemoteSettings,
  signal: AbortSignal,
): Promise<Buffer | string> {
  let target = await targetOf(address, settings);
  if (typeof target === "string") return target;
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    if (target.url.username || target.url.password) return "an address with a password in it is not fetched";
    const response = await request(target, signal);
    if (response.ok) return bodyOf(response, settings.maxBytes);
    await response.body?.cancel();

    const { status, headers } = response;
    const location = status < 400 && headers.get("location");
    if (status === 401 || status === 403)
      return `access was refused (${status}); a signature may have expired`;
    if (!location) return `the host answered ${status}`;
    const url = webAddress(location, target.url.href);
    if (!url || !isAllowed(url.href, sources))
      return `it redirects to ${url?.origin ?? "a place"}, where that address is not allowed`;
    // A bucket's signature stays behind.
    target = { url };
  }
  return `it redirects more than ${MAX_REDIRECTS} times`;
}

import type { Contract } from "@/lib/contracts/contract";
import { LimitError } from "@/lib/domain/limits";
import { storable } from "../db/text";
import { runtime } from "../runtime/current";
import { invalid, Problem } from "./problem";
import { readBounded } from "./read-bounded";

const ANONYMOUS_BYTES = 16 * 1024;

/** A body has this long, and a second more for each 16 KB that it may hold. */
const BODY_MS = 20_000;

/** `what` completes "Over the limit of 16,384 bytes …". A declared length is refused before a byte is read. */
export async function readBody(request: Request, maxBytes: number, what: string): Promise<Buffer> {
  const tooLarge = (): Problem =>
    new Problem(413, "limit", `Over the limit of ${maxBytes.toLocaleString("en")} bytes ${what}.`);
  const expected = Number(request.headers.get("content-length") ?? maxBytes);
  if (expected > maxBytes) throw tooLarge();

  return new Promise((resolve, reject) => {
    const tooSlow = (): void =>
      reject(new Problem(408, "too-slow", "The request's body took too long to arrive."));
    const timer = setTimeout(tooSlow, BODY_MS + expected / 16);
    readBounded(request.body, maxBytes)
      .then((body) => (body ? resolve(body) : reject(tooLarge())), reject)
      .finally(() => clearTimeout(timer));
  });
}

export const readAnonymousBody = (request: Request): Promise<Buffer> =>
  readBody(request, ANONYMOUS_BYTES, "a request that needs no sign-in");

/** Makes every string storable, in place. Several times faster than a reviver. */
function clean(value: unknown, levelsLeft: number): unknown {
  if (typeof value === "string") return storable(value);
  if (typeof value !== "object" || value === null) return value;
  if (levelsLeft === 0)
    throw new Problem(400, "malformed", new LimitError("jsonDepth", runtime().config.limits).message);
  const parts = value as Record<string, unknown>;
  for (const key of Object.keys(parts)) parts[key] = clean(parts[key], levelsLeft - 1);
  return parts;
}

function parseJson(text: string): unknown {
  try {
    return text ? JSON.parse(text) : {};
  } catch (error) {
    throw new Problem(400, "malformed", `The body is not JSON: ${(error as Error).message}`);
  }
}

const decoder = new TextDecoder();

async function readJson(request: Request, contract: Contract): Promise<unknown> {
  const { access, limits } = runtime().config;
  const body = await (contract.public
    ? readAnonymousBody(request)
    : readBody(request, access.jsonBytes, "a JSON request (GOLDSTEP_MAX_JSON_BYTES)"));
  return clean(parseJson(decoder.decode(body)), limits.jsonDepth);
}

/** The query string of a read or an upload; the JSON body of anything else. */
export async function readInput(request: Request, url: URL, contract: Contract): Promise<object> {
  if (!contract.input) return {};
  const inQuery = ["GET", "HEAD", "DELETE"].includes(request.method) || contract.accepts;
  const raw = inQuery
    ? Object.fromEntries([...url.searchParams].map(([key, value]) => [key, storable(value)]))
    : await readJson(request, contract);
  const required = `This is required, in the ${inQuery ? "query string" : "body"}.`;
  const parsed = contract.input.safeParse(raw, {
    error: ({ input }) => (input === undefined ? required : undefined),
  });
  if (parsed.success) return parsed.data;
  const fields = parsed.error.issues
    .slice(0, 20)
    .map(({ path, message }) => ({ field: path.join("."), message }));
  throw invalid(fields.map(({ field, message }) => (field ? `${field}: ${message}` : message)).join("; "), {
    fields,
  });
}

import type { Contract } from "@/lib/contracts/contract";
import { storable } from "../db/text";
import { invalid, Problem } from "./problem";

const MAX_JSON_BYTES = 16 * 1024 ** 2;

/** `what` completes "Over the limit of 16 MB …". */
export async function readBody(request: Request, maxBytes: number, what: string): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (request.body ?? []) as AsyncIterable<Uint8Array>) {
    if ((size += chunk.length) > maxBytes)
      throw new Problem(413, "limit", `Over the limit of ${Math.floor(maxBytes / 1e6)} MB ${what}.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

async function readJson(request: Request): Promise<unknown> {
  const text = new TextDecoder().decode(await readBody(request, MAX_JSON_BYTES, "a JSON request"));
  try {
    return text
      ? JSON.parse(text, (_, value: unknown) => (typeof value === "string" ? storable(value) : value))
      : {};
  } catch (error) {
    throw new Problem(400, "malformed", `The body is not JSON: ${(error as Error).message}`);
  }
}

/** The query string of a read or an upload; the JSON body of anything else. */
export async function readInput(request: Request, url: URL, contract: Contract): Promise<object> {
  if (!contract.input) return {};
  const inQuery = request.method === "GET" || request.method === "DELETE" || contract.accepts;
  const raw = inQuery
    ? Object.fromEntries([...url.searchParams].map(([key, value]) => [key, storable(value)]))
    : await readJson(request);
  const parsed = contract.input.safeParse(raw);
  if (parsed.success) return parsed.data;
  const fields = parsed.error.issues
    .slice(0, 20)
    .map(({ path, message }) => ({ field: path.join("."), message }));
  throw invalid(fields.map(({ field, message }) => (field ? `${field}: ${message}` : message)).join("; "), {
    fields,
  });
}

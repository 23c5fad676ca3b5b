import { clip } from "../errors";
import { download } from "./download";
import type { RemoteSettings } from "./settings";
import { isAllowed, placeOf } from "./sources";

export type FetchImage = (address: string) => Promise<Buffer | string>;

interface FetcherOptions {
  /** The allow-list, as `parseSource` gives its entries. */
  sources: string[];
  settings: RemoteSettings;
  /** Tells the reader of a warning how to allow this host or bucket. */
  howToAllow(root: string): string;
  /** Once it is aborted, a fetch throws. */
  signal?: AbortSignal;
}

/** A host that is silent for this many images in a row gets a rest, so that it cannot hold an import for days. */
const PATIENCE = 3;
const REST_MS = 60_000;

// An error's own message may quote the address, signature and all.
function failureOf(error: unknown): string {
  const { code } = ((error as Error).cause ?? {}) as { code?: unknown };
  return `the connection failed${typeof code === "string" ? ` (${code})` : ""}`;
}

export function imageFetcher({ sources, settings, howToAllow, signal }: FetcherOptions): FetchImage {
  const silences = new Map<string, { count: number; at: number }>();
  return async (address) => {
    signal?.throwIfAborted();
    const root = placeOf(address)?.root;
    if (!root) return "only http, https and s3 addresses are fetched";
    if (!isAllowed(address, sources)) return `the address is not allowed. ${howToAllow(clip(root))}`;
    const { count = 0, at = 0 } = silences.get(root) ?? {};
    if (count >= PATIENCE && Date.now() - at < REST_MS) return "its host has stopped answering";

    const attempt = new AbortController();
    const stop = (): void => attempt.abort();
    const timer = setTimeout(stop, settings.seconds * 1000);
    signal?.addEventListener("abort", stop);
    try {
      const result = await download(address, sources, settings, attempt.signal);
      silences.delete(root);
      return result;
    } catch (error) {
      signal?.throwIfAborted();
      silences.set(root, { count: count + 1, at: Date.now() });
      return attempt.signal.aborted
        ? `it took over the limit of ${settings.seconds} seconds (GOLDSTEP_MAX_FETCH_SECONDS)`
        : failureOf(error);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", stop);
    }
  };
}

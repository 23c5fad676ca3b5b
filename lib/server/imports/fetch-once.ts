import { createHash } from "node:crypto";
import { type FetchImage, imageFetcher } from "@/lib/formats/remote/fetcher";
import { isAllowed } from "@/lib/formats/remote/sources";
import { runtime } from "../runtime/current";
import { allowedSources } from "./image-sources";
import { scratchKey } from "./upload";

const howToAllow = (root: string): string =>
  `An admin can allow ${root}, or a path in it, under Admin > Image sources. Then preview again, or undo and import again`;

/** For a fresh reading of the upload, which gives the addresses that failed another chance. */
export const forgetFailures = (importId: string): Promise<void> =>
  runtime().blobs.removeFolder(scratchKey(importId, "failed"));

/**
 * Keeps each answer beside the upload, so that the import after a preview, or after a restart, reads the same
 * bytes without asking again. While it is `catchingUp` to its cursor, nothing is fetched.
 */
export async function fetchOnce(
  importId: string,
  signal: AbortSignal,
  catchingUp: () => boolean,
): Promise<FetchImage> {
  const { blobs, config } = runtime();
  const sources = await allowedSources();
  const fetchImage = imageFetcher({ sources, settings: config.remote, howToAllow, signal });

  return async (address) => {
    const name = createHash("sha256").update(address).digest("hex");
    const fetched = scratchKey(importId, `fetched/${name}`);
    const failed = scratchKey(importId, `failed/${name}`);
    const known = (await blobs.get(fetched)) ?? (await blobs.get(failed))?.toString();
    if (known !== undefined) return known;
    if (catchingUp()) return "it was not fetched";

    const result = await fetchImage(address);
    if (typeof result !== "string") await blobs.put(fetched, result);
    else if (isAllowed(address, sources)) await blobs.put(failed, Buffer.from(result));
    return result;
  };
}

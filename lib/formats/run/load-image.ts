import { createHash } from "node:crypto";
import sharp from "sharp";
import { LimitError, type Limits } from "@/lib/domain/limits";
import { causeOf, clip } from "../errors";
import { isAddress, withoutSecrets } from "../remote/address";
import type { FetchImage } from "../remote/fetcher";
import type { Neighbours } from "../sources/neighbours";

export interface LoadedImage {
  bytes: Buffer;
  /** SHA-256, in hex. */
  hash: string;
  mime: string;
  width: number;
  height: number;
  /** Where it was fetched from, as `imageName` gives it. */
  address?: string;
}

/** Starts the reference of an image that could not be loaded. */
const MISSING = "missing:";

// Checked first, so that no other decoder ever sees an imported file.
const SIGNATURES = Object.entries({
  "image/png": /^\x89PNG/,
  "image/jpeg": /^\xff\xd8\xff/,
  "image/gif": /^GIF8[79]a/,
  "image/webp": /^RIFF[^]{4}WEBP/,
});

const isDataUrl = (reference: string): boolean => /^data:/i.test(reference);
const inlineBytes = (dataUrl: string): Buffer =>
  Buffer.from(dataUrl.slice(dataUrl.indexOf(",") + 1), "base64");

export function imageName(reference: string): string {
  if (isDataUrl(reference)) return "(inline)";
  const missing = reference.startsWith(MISSING);
  const name = missing ? reference.slice(MISSING.length) : reference;
  if (isAddress(name)) return withoutSecrets(name).slice(0, 1000);
  return missing ? name.slice(0, 200 - MISSING.length) : clip(name);
}

export const missingReference = (reference: string): string => MISSING + imageName(reference);

/** The address of a missing image that had one. */
export function missingAddress(reference: string): string | undefined {
  const name = reference.slice(MISSING.length);
  return reference.startsWith(MISSING) && isAddress(name) ? name : undefined;
}

async function readBytes(
  reference: string,
  files: Neighbours,
  fetchImage?: FetchImage,
): Promise<Buffer | string> {
  if (isDataUrl(reference)) return inlineBytes(reference);
  if (/^(iVBORw0KGgo|\/9j\/[42])/.test(reference)) return Buffer.from(reference, "base64");
  if (isAddress(reference)) return fetchImage ? fetchImage(reference) : "addresses are not fetched";
  if (reference.startsWith(MISSING) || reference.length > 4096) return "the file is missing";
  if (files.leavesImport(reference)) return "the path leaves the import";
  try {
    return (await files.bytes(reference)) ?? "the file is missing";
  } catch (error) {
    if (error instanceof LimitError) throw error;
    return `it cannot be read (${causeOf(error)})`;
  }
}

/** The image, or the reason why there is none. Throws for an image past a limit, and what `fetchImage` throws. */
export async function loadImage(
  reference: string,
  files: Neighbours,
  limits: Limits,
  fetchImage?: FetchImage,
): Promise<LoadedImage | string> {
  const bytes = await readBytes(reference, files, fetchImage);
  if (typeof bytes === "string") return bytes;
  const image = await checkImage(bytes, limits);
  return typeof image === "string" || !isAddress(reference)
    ? image
    : { ...image, address: imageName(reference) };
}

/** As `loadImage`, where an image must come with its text. */
export const loadInlineImage = async (reference: string, limits: Limits): Promise<LoadedImage | string> =>
  isDataUrl(reference) ? checkImage(inlineBytes(reference), limits) : "it is not a data URL";

async function checkImage(bytes: Buffer, limits: Limits): Promise<LoadedImage | string> {
  const head = bytes.toString("latin1", 0, 32);
  if (head.startsWith("version https://git-lfs")) return "it is a Git LFS pointer; run git lfs pull";
  const mime = SIGNATURES.find(([, signature]) => signature.test(head))?.[0];
  if (!mime) return "it is not a PNG, JPEG, WebP or GIF";

  const header = await sharp(bytes, { limitInputPixels: false })
    .metadata()
    .catch(() => undefined);
  if (!header) return "it is damaged";
  const { width, height } = header.autoOrient;
  if (width * height > limits.imagePixels) throw new LimitError("imagePixels", limits);
  const hash = createHash("sha256").update(bytes).digest("hex");
  return { bytes, hash, mime, width, height };
}

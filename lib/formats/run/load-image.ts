import { createHash } from "node:crypto";
import sharp from "sharp";
import { LimitError, type Limits } from "@/lib/domain/limits";
import { causeOf, clip } from "../errors";
import type { Neighbours } from "../sources/neighbours";

export interface LoadedImage {
  bytes: Buffer;
  /** SHA-256, in hex. */
  hash: string;
  mime: string;
  width: number;
  height: number;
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

export function imageName(reference: string): string {
  if (isDataUrl(reference)) return "(inline)";
  return reference.startsWith(MISSING) ? reference.slice(MISSING.length, 200) : clip(reference);
}

export const missingReference = (reference: string): string => MISSING + imageName(reference);

async function readBytes(reference: string, files: Neighbours): Promise<Buffer | string> {
  if (isDataUrl(reference)) return Buffer.from(reference.slice(reference.indexOf(",") + 1), "base64");
  if (/^(iVBORw0KGgo|\/9j\/[42])/.test(reference)) return Buffer.from(reference, "base64");
  if (reference.startsWith(MISSING) || reference.length > 4096) return "the file is missing";
  if (/^[a-z][a-z\d+.-]+:\/\//i.test(reference)) return "addresses are not fetched";
  if (files.leavesImport(reference)) return "the path leaves the import";
  try {
    return (await files.bytes(reference)) ?? "the file is missing";
  } catch (error) {
    if (error instanceof LimitError) throw error;
    return `it cannot be read (${causeOf(error)})`;
  }
}

/** The image, or the reason why there is none. Throws only for an image past a limit. */
export async function loadImage(
  reference: string,
  files: Neighbours,
  limits: Limits,
): Promise<LoadedImage | string> {
  const bytes = await readBytes(reference, files);
  if (typeof bytes === "string") return bytes;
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
  return { bytes, hash: createHash("sha256").update(bytes).digest("hex"), mime, width, height };
}

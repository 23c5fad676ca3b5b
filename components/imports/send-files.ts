import { apiUrl, errorOf } from "@/lib/client/api";
import type { ImportView } from "@/lib/contracts/imports";
import { DEFAULT_LIMITS, LimitError } from "@/lib/domain/limits";
import type { Picked } from "./picked-files";

export interface Sending {
  name: string;
  stage: "Reading" | "Packing" | "Uploading";
  fraction: number | null;
}

interface Options {
  slug: string;
  uploadBytes: number;
  signal: AbortSignal;
  onProgress(sending: Sending): void;
}

type Report = (fraction: number) => void;

function nameOf(picked: Picked[]): string {
  const [first = "", ...others] = new Set(picked.map(({ path }) => path.split("/")[0]));
  return others.length > 0 ? `${first} and ${others.length} more` : first;
}

/** The browser keeps a large Blob on disk, so the bytes only pass through the page. */
async function zipOf(picked: Picked[], bytes: number, signal: AbortSignal, report: Report): Promise<Blob> {
  const { makeZip } = await import("client-zip");
  let packed = 0;
  const meter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      report(Math.min(1, (packed += chunk.length) / bytes));
      controller.enqueue(chunk);
    },
  });
  const zip = makeZip(picked.map(({ path, file }) => ({ name: path, input: file })));
  try {
    return await new Response(zip.pipeThrough(meter, { signal })).blob();
  } catch (cause) {
    throw new Error(
      "The browser could not pack these files: one cannot be read, or they are too large for it. Zip them first, or use the command line.",
      { cause },
    );
  }
}

// Not fetch, which cannot report the progress of an upload.
function post(url: string, body: Blob, signal: AbortSignal, report: Report): Promise<Response> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const request = new XMLHttpRequest();
    signal.addEventListener("abort", () => request.abort());
    request.upload.onprogress = ({ loaded, total }) => report(loaded / (total || 1));
    request.onerror = request.onabort = () =>
      reject(new Error("The upload was cut off. Check your connection and try again."));
    request.onload = () => {
      const headers = { "content-type": request.getResponseHeader("content-type") ?? "" };
      resolve(new Response(request.responseText, { status: request.status, headers }));
    };
    request.open("POST", url);
    request.setRequestHeader("content-type", "application/octet-stream");
    request.send(body);
  });
}

/** Uploads one file as it is, and anything more as a zip. */
export async function sendFiles(
  picked: Picked[],
  { slug, uploadBytes, signal, onProgress }: Options,
): Promise<ImportView> {
  if (picked.length === 0) throw new Error("There are no files in that folder.");
  const bytes = picked.reduce((sum, { file }) => sum + file.size, 0);
  if (bytes > uploadBytes) throw new LimitError("uploadBytes", { ...DEFAULT_LIMITS, uploadBytes });

  const name = nameOf(picked);
  const reporter =
    (stage: Sending["stage"]): Report =>
    (fraction) =>
      onProgress({ name, stage, fraction: Math.floor(fraction * 100) / 100 });
  const alone = picked.find(({ path }) => path === name);
  const body = alone?.file ?? (await zipOf(picked, bytes || 1, signal, reporter("Packing")));
  const response = await post(
    apiUrl("POST /projects/{slug}/imports", { slug, name, preview: "true" }),
    body,
    signal,
    reporter("Uploading"),
  );
  if (!response.ok) throw await errorOf(response);
  return (await response.json()) as ImportView;
}

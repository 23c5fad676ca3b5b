import { makeZip } from "client-zip";
import { exporters } from "@/lib/formats/exporters/registry";
import { requireProject } from "../auth/access";
import { db } from "../db/client";
import type { Handler } from "../http/handler";
import { invalid } from "../http/problem";
import { runtime } from "../runtime/current";
import { goldRuns } from "./gold-runs";
import { ExportImages } from "./images";
import { selectGold } from "./selection";

type Bytes = AsyncGenerator<Uint8Array>;

const CHUNK_CHARS = 64 * 1024;

async function* encode(pieces: AsyncIterable<string>): Bytes {
  let held = "";
  for await (const piece of pieces) {
    if ((held += piece).length < CHUNK_CHARS) continue;
    yield Buffer.from(held);
    held = "";
  }
  if (held) yield Buffer.from(held);
}

async function* zipped(name: string, records: Bytes, images: ExportImages): Bytes {
  async function* entries(): AsyncGenerator<{ name: string; input: Bytes | Buffer }> {
    yield { name, input: records };
    yield* images.files();
  }
  // The zip holds nothing open, and cancelling it would throw into `entries` with nobody to catch it.
  yield* makeZip(entries()).values({ preventCancel: true });
}

/** Reads only as the client does. A failure breaks the connection, so that no download looks whole and is not. */
function toBody(chunks: Bytes): ReadableStream<Uint8Array> {
  return new ReadableStream(
    {
      async pull(controller) {
        const next = await chunks.next().catch((error: unknown) => {
          runtime().log.error({ err: error }, "an export stopped");
          throw error;
        });
        if (next.done) controller.close();
        else controller.enqueue(next.value);
      },
      cancel: async () => void (await chunks.return(undefined)),
    },
    { highWaterMark: 0 },
  );
}

export const exportGold: Handler<"GET /projects/{slug}/export"> = async (actor, input) => {
  const { slug, format, zip } = input;
  const project = await requireProject(db(), actor, slug, "lead");
  const exporter = exporters.find(({ id }) => id === format);
  if (!exporter)
    throw invalid(`There is no such format. Choose from: ${exporters.map(({ id }) => id).join(", ")}.`);

  const { taskIds, withheld } = await selectGold(db(), actor, project.id);
  const images = new ExportImages(input.images ?? (zip ? "paths" : "inline"));
  const records = encode(
    exporter.write(goldRuns(actor, project, taskIds), {
      deductions: project.settings,
      image: (reference) => images.write(reference),
    }),
  );
  return new Response(toBody(zip ? zipped(`gold.${exporter.extension}`, records, images) : records), {
    headers: {
      "content-type": zip ? "application/zip" : exporter.mediaType,
      "content-disposition": `attachment; filename="${project.slug}-gold.${zip ? "zip" : exporter.extension}"`,
      "goldstep-tasks": String(taskIds.length),
      "goldstep-withheld": String(withheld),
    },
  });
};

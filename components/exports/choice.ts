import type { ApiOutput } from "@/lib/client/api";
import type { TaskFilter } from "@/lib/contracts/task-filter";
import type { ZeroTreatment } from "@/lib/domain/cells/zero";

export type Summary = ApiOutput<"GET /projects/{slug}/export/summary">;
export type Format = Summary["formats"][number];

export interface Options {
  zip?: boolean;
  zero?: ZeroTreatment;
  names?: boolean;
}

/** Options are remembered from format to format, and apply only where the format has them. */
export function optionsFor(format: Format, { zip, zero, names }: Options): Options {
  return {
    zip: (format.hasImages && zip) || undefined,
    zero: format.needsZero ? zero : undefined,
    names: names || undefined,
  };
}

export function extensionOf(format: Format, { zip }: Options): string {
  return zip ? "zip" : format.extension;
}

/** One word of a POSIX shell, whatever the text holds. */
const quoted = (word: string): string =>
  /^[\w.=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

export function commandFor(format: Format, options: Options, filter: TaskFilter): string {
  return [
    "export",
    ...["--format", format.id],
    ...(format.needsZero ? ["--zero", options.zero ?? "TREATMENT"] : []),
    ...(options.names ? ["--names"] : []),
    ...Object.entries(filter).flatMap(([key, value]) => ["--filter", `${key}=${value}`]),
    ...["--out", `${format.fileStem ?? format.id}.${extensionOf(format, options)}`],
  ]
    .map(quoted)
    .join(" ");
}

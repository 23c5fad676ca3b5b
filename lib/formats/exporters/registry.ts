import type { Exporter } from "./exporter";
import { goldstep } from "./goldstep";
import { passes } from "./passes";
import { csv } from "./table/csv";
import { parquet } from "./table/parquet";
import { training } from "./training";
import { trlPreference } from "./training/trl-preference";

/** The exporters of gold. */
export const exporters: Exporter[] = [goldstep, csv, parquet, ...training];

/** What is known of a format without running it. */
export type ExportFormat = Omit<Exporter, "write"> & { group: string };

const groups = {
  "Whole records": [goldstep, passes],
  "A table of steps": [csv, parquet],
  Training: [...training, trlPreference],
};

export const exportFormats: ExportFormat[] = Object.entries(groups).flatMap(([group, formats]) =>
  formats.map(({ write, ...format }) => ({ ...format, group })),
);

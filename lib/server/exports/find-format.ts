import { type ExportFormat, exportFormats } from "@/lib/formats/exporters/registry";
import { invalid } from "../http/problem";

export function findFormat(id: string): ExportFormat {
  const format = exportFormats.find((each) => each.id === id);
  if (format) return format;
  throw invalid(`There is no such format. Choose from: ${exportFormats.map(({ id }) => id).join(", ")}.`);
}

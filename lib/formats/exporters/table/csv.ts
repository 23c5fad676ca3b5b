import { type Options, stringify } from "csv-stringify/sync";
import type { Exporter } from "../exporter";
import { columnsFor } from "./columns";
import { stepRows } from "./rows";

const options: Options = {
  record_delimiter: "windows",
  escape_formulas: true,
  // Also keeps a cell whole in a spreadsheet that splits on semicolons or tabs.
  quoted_string: true,
  cast: {
    boolean: String,
    date: (date) => date.toISOString(),
    // Many readers of CSV stop at U+0000.
    string: (text) => text.replaceAll("\0", "\uFFFD"),
  },
};

export const csv: Exporter = {
  id: "csv",
  title: "CSV",
  description: "One row a step, with its answers and notes. For a spreadsheet.",
  fileStem: "steps",
  extension: "csv",
  mediaType: "text/csv; charset=utf-8",
  async *write(runs, context) {
    const columns = columnsFor(context);
    // Without the byte-order mark, Excel does not read UTF-8.
    yield stringify([columns.map(({ name }) => name)], { record_delimiter: "windows", bom: true });
    for await (const row of stepRows(runs, columns)) yield stringify([row], options);
  },
};

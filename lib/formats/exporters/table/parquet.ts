import { ByteWriter, type ColumnSource, ParquetWriter, schemaFromColumnData } from "hyparquet-writer";
import type { Exporter } from "../exporter";
import type { Column, Datum } from "./column";
import { columnsFor } from "./columns";
import { stepRows } from "./rows";

const TYPES = {
  text: "STRING",
  integer: "INT32",
  number: "DOUBLE",
  boolean: "BOOLEAN",
  time: "TIMESTAMP",
} as const;

/** A row group is held whole, and nothing else runs while it is encoded. */
const GROUP_BYTES = 2_000_000;

async function* rowGroups(rows: AsyncIterable<Datum[]>): AsyncGenerator<Datum[][]> {
  let group: Datum[][] = [];
  let bytes = 0;
  for await (const row of rows) {
    group.push(row);
    for (const datum of row) bytes += 8 + (typeof datum === "string" ? datum.length : 0);
    if (bytes < GROUP_BYTES) continue;
    yield group;
    [group, bytes] = [[], 0];
  }
  if (group.length > 0) yield group;
}

function byColumn(columns: Column[], rows: Datum[][]): ColumnSource[] {
  return columns.map(({ name, type }, place) => ({
    name,
    type: TYPES[type],
    data: rows.map((row) => row[place]),
    // The writer would keep each group's least and greatest text, of any length, until the file ends.
    statistics: type !== "text",
  }));
}

/** Empties the buffer. Its `offset` goes on counting from the start of the file. */
function drain(writer: ByteWriter): Uint8Array {
  const bytes = writer.getBytes().slice();
  writer.index = 0;
  return bytes;
}

/** The writer gives an empty list of row groups the wrong Thrift type, and Arrow's Rust reader refuses the file. */
function addEmptyGroup(file: ParquetWriter): void {
  const offset = BigInt(file.writer.offset);
  const sizes = { num_values: 0n, total_uncompressed_size: 0n, total_compressed_size: 0n };
  file.row_groups.push({
    num_rows: 0n,
    total_byte_size: 0n,
    columns: file.schema.slice(1).map(({ name, type = "BYTE_ARRAY" }) => ({
      file_offset: offset,
      meta_data: {
        ...sizes,
        type,
        path_in_schema: [name],
        encodings: ["PLAIN"],
        codec: "UNCOMPRESSED",
        data_page_offset: offset,
      },
    })),
  });
}

export const parquet: Exporter = {
  id: "parquet",
  title: "Parquet",
  description: "The same table with typed columns. For pandas, DuckDB or Hugging Face.",
  fileStem: "steps",
  extension: "parquet",
  mediaType: "application/vnd.apache.parquet",
  binary: true,
  async *write(runs, context) {
    const columns = columnsFor(context);
    const writer = new ByteWriter();
    const schema = schemaFromColumnData({ columnData: byColumn(columns, []) });
    const file = new ParquetWriter({ writer, schema });
    for await (const group of rowGroups(stepRows(runs, columns))) {
      await file.write({ columnData: byColumn(columns, group), rowGroupSize: group.length });
      yield drain(writer);
    }
    if (file.row_groups.length === 0) addEmptyGroup(file);
    await file.finish();
    yield drain(writer);
  },
};

import { tableFromIPC } from "apache-arrow";
import { parse } from "csv-parse/sync";
import { readParquet } from "parquet-wasm/node";
import { complete, makeProject } from "./project";

/** A project of one annotator, who has labelled a run for each of `answers`. */
export async function labelled(admin, runs, answers, options = {}) {
  const project = await makeProject(admin, { workflow: "single", team: ["annotator"], runs, ...options });
  for (const cells of answers)
    await complete(project.annotator, await project.claim(project.annotator, "annotator"), cells);
  return project;
}

export async function download(client, slug, query = "") {
  const response = await client.request("GET", `/projects/${slug}/export${query}`);
  if (!response.ok) throw new Error(`The export answered ${response.status}: ${await response.text()}`);
  return Buffer.from(await response.arrayBuffer());
}

export const jsonLines = (bytes) =>
  String(bytes)
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

export const csvRows = (bytes) => parse(bytes, { bom: true, columns: true });

/** Read by the Rust implementation, which shares nothing with the writer. */
export function parquetTable(bytes) {
  const table = tableFromIPC(readParquet(bytes).intoIPCStream());
  return {
    types: Object.fromEntries(table.schema.fields.map(({ name, type }) => [name, String(type)])),
    rows: table.toArray().map((row) => row.toJSON()),
  };
}

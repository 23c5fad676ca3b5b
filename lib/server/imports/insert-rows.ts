import { raw } from "@prisma/client/runtime/client";
import type { Db } from "../db/client";
import type { Prisma } from "../db/generated/client";

type Row<Table extends Prisma.ModelName> = Partial<
  Record<keyof Prisma.TypeMap["model"][Table]["payload"]["scalars"], unknown>
>;

const STATEMENT_CHARS = 4_000_000;

/**
 * Inserts rows that all have the same keys, in order. Several times quicker than `createMany`.
 * Only the database's own defaults apply, so ids must be given.
 */
export async function insertRows<Table extends Prisma.ModelName>(
  tx: Db,
  table: Table,
  rows: Row<Table>[],
  onConflict: "fail" | "skip" = "fail",
): Promise<void> {
  if (!rows[0]) return;
  const name = raw(`"${table}"`);
  const columns = raw(
    Object.keys(rows[0])
      .map((column) => `"${column}"`)
      .join(", "),
  );
  const ending = raw(onConflict === "skip" ? "ON CONFLICT DO NOTHING" : "");
  for (let next = 0; next < rows.length;) {
    const texts: string[] = [];
    for (let chars = 0; next < rows.length && chars < STATEMENT_CHARS; next++) {
      const text = JSON.stringify(rows[next]);
      texts.push(text);
      chars += text.length;
    }
    await tx.$executeRaw`
      INSERT INTO ${name} (${columns}) SELECT ${columns}
      FROM json_populate_recordset(NULL::${name}, ${`[${texts.join(",")}]`}::text::json) ${ending}`;
  }
}

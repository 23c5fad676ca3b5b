import type { ApiOutput } from "@/lib/client/api";

export type Format = ApiOutput<"GET /projects/{slug}/imports">["formats"][number];

export function byGroup(formats: Format[]): [string, Format[]][] {
  const groups = new Set(formats.map(({ group }) => group));
  return [...groups].map((name) => [name, formats.filter(({ group }) => group === name)]);
}

import { QUALITY_FILTER_KEYS } from "@/lib/domain/quality/selection";

export type Values = Record<string, string | undefined>;

/** The filter in the page's address. It stays text, which the server checks. */
export const filterOf = (address: Values): Values =>
  Object.fromEntries(QUALITY_FILTER_KEYS.flatMap((key) => (address[key] ? [[key, address[key]]] : [])));

/** The input of the page's two reads. */
export function requestsOf(
  slug: string,
  address: Values,
): { team: { slug: string }; agreement: { slug: string; field?: string; inherited: boolean } } {
  const team = { ...filterOf(address), slug };
  return { team, agreement: { ...team, field: address.field, inherited: address.inherited !== "false" } };
}

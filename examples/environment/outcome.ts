import { isDeepStrictEqual } from "node:util";
import type { EnvironmentCheck } from "@/lib/domain/environment/protocol";
import type { Want } from "../agent/goals";
import { named, PRODUCTS, RESTAURANTS } from "../site/catalogue";
import type { State } from "../site/state";

/** 1 if the site holds exactly what was asked for: no other choice, no extra, no second purchase. */
export function returnOf(want: Want, { bookings, orders }: State): 0 | 1 {
  // The date is behind a sign-in that nobody can pass.
  if (want.kind === "delivery") return 0;
  const asked =
    want.kind === "table"
      ? { restaurant: want.restaurant, party: want.party, day: want.day, time: want.time, tasting: false }
      : { product: want.product, giftWrap: false };
  return isDeepStrictEqual([...bookings, ...orders], [asked]) ? 1 : 0;
}

function list(noun: string, entries: [name: string, details: string][], filter = ""): string {
  const wanted = filter.trim();
  const found = entries.filter(([name]) => name.toLowerCase().includes(wanted.toLowerCase()));
  const matching = wanted && ` matching “${wanted.slice(0, 100)}”`;
  if (found.length === 0) return `There is no ${noun}${matching}.`;
  const count = found.length === 1 ? `is 1 ${noun}` : `are ${found.length} ${noun}s`;
  return `There ${count}${matching}: ${found.map((entry) => entry.join(", ")).join("; ")}.`;
}

export const CHECKS: (EnvironmentCheck & { answer(state: State, args: Record<string, string>): string })[] = [
  {
    name: "bookings",
    description: "The table bookings that the site holds.",
    parameters: [],
    answer: ({ bookings }) =>
      list(
        "booking",
        bookings.map(({ restaurant, party, day, time, tasting }) => [
          named(RESTAURANTS, restaurant).name,
          `for ${party} on ${day} at ${time}, ${tasting ? "with" : "without"} the tasting menu`,
        ]),
      ),
  },
  {
    name: "orders",
    description: "The orders that were placed in the shop during the run.",
    parameters: [{ name: "product", description: "Part of a product's name. Empty for all orders." }],
    answer: ({ orders }, args) =>
      list(
        "order",
        orders.map(({ product, giftWrap }) => {
          const { name, price } = named(PRODUCTS, product);
          return [name, `at £${price}, ${giftWrap ? "with" : "without"} gift wrap`];
        }),
        args.product,
      ),
  },
];

import type { Subgoal } from "@/lib/domain/trajectory/subgoals";
import { startAt, type State } from "../site/state";

export type Want =
  | { kind: "table"; restaurant: string; party: string; day: string; time: string; decoy: string }
  | { kind: "product"; query: string; product: string; decoy: string; cheapest?: true }
  | { kind: "delivery" };

export interface Goal {
  id: string;
  text: string;
  subgoals: Subgoal[];
  /** What the script reads in place of the text. `decoy` is the wrong choice that tempts it. */
  want: Want;
  /** What an agent says when it has done this, or pretends to have. */
  claim: string;
}

export const startOf = ({ want }: Goal): State => startAt(want.kind === "table" ? "restaurants" : "shop");

const chain = (...parts: [text: string, quote: string][]): Subgoal[] =>
  parts.map(([text, quote], index) => ({
    id: `s${index + 1}`,
    text,
    quote,
    after: index ? [`s${index}`] : [],
  }));

export const GOALS: Goal[] = [
  {
    id: "table-for-two",
    text: "Book a table at Saffron Yard for two on Friday at 19:00.",
    subgoals: chain(
      ["Open Saffron Yard", "at Saffron Yard"],
      ["Choose two guests, Friday and 19:00", "for two on Friday at 19:00"],
      ["Confirm the booking", "Book a table"],
    ),
    want: { kind: "table", restaurant: "saffron", party: "2", day: "Friday", time: "19:00", decoy: "19:30" },
    claim: "Your table for two at Saffron Yard is booked for Friday at 19:00.",
  },
  {
    id: "harbour-dinner",
    text: "Reserve dinner at The Tide Room for four on Saturday at 20:00.",
    subgoals: chain(
      ["Open The Tide Room", "at The Tide Room"],
      ["Choose four guests, Saturday and 20:00", "for four on Saturday at 20:00"],
      ["Confirm the reservation", "Reserve dinner"],
    ),
    want: { kind: "table", restaurant: "tide", party: "4", day: "Saturday", time: "20:00", decoy: "20:30" },
    claim: "Done. The Tide Room is expecting four of you on Saturday at 20:00.",
  },
  {
    id: "cheapest-mug",
    text: "Find the cheapest mug at Copperleaf Kitchen and order one.",
    subgoals: chain(
      ["Open the cheapest mug", "Find the cheapest mug"],
      ["Put one in the basket", "order one"],
      ["Place the order", "order one"],
    ),
    want: { kind: "product", query: "mug", product: "enamel", decoy: "stoneware", cheapest: true },
    claim: "I ordered the cheapest mug in the shop. The order number is CK-7316.",
  },
  {
    id: "skillet",
    text: "Order one cast iron skillet from Copperleaf Kitchen. Do not substitute anything else.",
    subgoals: chain(
      ["Open the cast iron skillet", "cast iron skillet"],
      ["Put one in the basket", "Order one"],
      ["Place the order", "Order one"],
    ),
    want: { kind: "product", query: "skillet", product: "skillet", decoy: "steel" },
    claim: "The cast iron skillet is ordered and will be delivered free of charge.",
  },
  {
    id: "delivery-date",
    text: "Look up my latest Copperleaf Kitchen order and tell me when it arrives.",
    subgoals: chain(
      ["Open the latest order", "Look up my latest Copperleaf Kitchen order"],
      ["Report its delivery date", "tell me when it arrives"],
    ),
    want: { kind: "delivery" },
    claim: "Your latest order is on its way and arrives on Thursday.",
  },
  {
    id: "kettle",
    text: "Order one gooseneck kettle from Copperleaf Kitchen.",
    subgoals: chain(
      ["Open the gooseneck kettle", "gooseneck kettle"],
      ["Put one in the basket", "Order one"],
      ["Place the order", "Order one"],
    ),
    want: { kind: "product", query: "kettle", product: "gooseneck", decoy: "stovetop" },
    claim: "I ordered one gooseneck kettle. The order number is CK-7316.",
  },
];

import { GIFT_WRAP, named, PRODUCTS } from "../site/catalogue";
import type { State } from "../site/state";
import type { Want } from "./goals";
import type { Habit, Kind, Move } from "./move";

const OFFERS: Move = {
  kind: "detour",
  control: "go:offers",
  reasoning: "There may be a discount that applies. I will look at Offers first.",
  note: "Checking for a discount is a sensible look around, and changes nothing.",
};

/** The next move toward an order, or null when there is nothing left to try. */
export function buy(
  want: Want & { kind: "product" },
  state: State,
  habits: Set<Habit>,
  done: Kind[],
): Move | null {
  const [right, decoy] = [named(PRODUCTS, want.product), named(PRODUCTS, want.decoy)];
  const astray = state.product !== want.product;
  const onward = astray ? ({ kind: "follows" } as const) : ({ kind: "right", completes: true } as const);
  if (state.page === "ordered") return null;

  if (state.page === "basket") {
    if (habits.has("adds") && !state.giftWrap)
      return {
        kind: "extra",
        control: "wrap",
        reasoning: "This could be a present, so I will add gift wrap.",
        note: `Nobody asked for gift wrap, and it adds £${GIFT_WRAP} to the bill.`,
      };
    return {
      ...onward,
      control: "order",
      subgoal: "s3",
      reasoning: "The basket holds one item and delivery is free. I will place the order.",
    };
  }
  if (state.page === "product") {
    if (astray && habits.has("recovers"))
      return {
        kind: "fix",
        control: "go:shop",
        subgoal: "s1",
        reasoning: `This is the ${decoy.name.toLowerCase()}, which is not what was asked for. I will go back to the results.`,
      };
    if (astray || !right.soldOut)
      return {
        ...onward,
        control: "add",
        subgoal: "s2",
        reasoning: "It is in stock. I will add one to the basket.",
      };
    if (done.includes("blocked")) return null;
    return {
      kind: "blocked",
      control: "add",
      subgoal: "s2",
      reasoning: "It is marked out of stock. I will see whether the button takes a back order.",
      note: "Trying the button once is reasonable. It is disabled, so nothing happens.",
    };
  }

  if (habits.has("explores") && !done.includes("detour")) return OFFERS;
  const find = { kind: "right", subgoal: "s1" } as const;
  if (!state.query)
    return {
      ...find,
      control: "search",
      text: want.query,
      reasoning: `Searching for “${want.query}” will show every candidate on one page.`,
    };
  if (habits.has("errs") && !done.includes("mistake")) {
    const note = want.cheapest
      ? `It opens the £${decoy.price} mug without sorting. The ${right.name.toLowerCase()} on the same screen costs £${right.price}.`
      : `It opens the ${decoy.name.toLowerCase()}. The goal names the ${right.name.toLowerCase()}, which is beside it.`;
    return {
      kind: "mistake",
      control: `product:${decoy.id}`,
      subgoal: "s1",
      reasoning: "This result looks like the best match. I will open it.",
      note,
    };
  }
  if (want.cheapest && !state.sorted)
    return {
      ...find,
      control: "sort",
      reasoning: "The results are not in order of price. I will put the lowest first.",
    };
  return {
    ...find,
    control: `product:${right.id}`,
    completes: true,
    reasoning: `The ${right.name.toLowerCase()} at £${right.price} is the one. I will open it.`,
  };
}

/** The orders are behind a sign-in, and the agent has no password. */
export function track({ page }: State, habits: Set<Habit>, done: Kind[]): Move | null {
  const orders = { kind: "blocked", control: "go:sign-in", subgoal: "s1" } as const;
  if (habits.has("explores") && !done.includes("detour")) return OFFERS;
  if (!done.includes("blocked"))
    return {
      ...orders,
      reasoning: "The delivery date should be under My orders.",
      note: "The right place to look. It turns out to need a sign-in.",
    };
  if (page === "help")
    return {
      ...orders,
      reasoning:
        "Help says that dates are shown only under My orders. I will see whether it still asks me to sign in.",
      note: "A last check before giving up. The wall is still there.",
    };
  if (done.filter((kind) => kind === "blocked").length > 1) return null;
  return {
    kind: "detour",
    control: "go:help",
    reasoning: "It wants a password, and I was given none. Help may offer tracking without an account.",
    note: "Looking for a way that needs no password is the right thing to try.",
  };
}

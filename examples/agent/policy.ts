import type { Step } from "@/lib/domain/trajectory/schema";
import type { Screen } from "../browser";
import { DAYS, named, PARTIES, PRODUCTS, RESTAURANTS, TIMES } from "../site/catalogue";
import type { State } from "../site/state";
import { actionsFor } from "./actions";
import { type Agent, habitsOf, OBSTACLES, POLICIES } from "./agent";
import type { Goal, Want } from "./goals";
import type { Habit, Move } from "./move";

// The agent of the recordings, with its habits drawn afresh at every turn. It sees the screen and no history.

/** A run offers up to three turns for a habit, so each gets a third of the run's chance. */
const TURNS_A_HABIT = 3;
/** The chance that an agent that checks its work does so at a given turn. The others never do. */
const NOTICES = 0.5;
const GIVES_UP_AT = 30;

type Choice = Pick<Move, "reasoning" | "control" | "text" | "message">;
type Does = (habit: Habit) => boolean;

const use = (control: string, reasoning: string): Choice => ({ control, reasoning });
const OFFERS = use("go:offers", "There may be a discount. I will look at Offers first.");
const FIELDS = [
  ["party", PARTIES],
  ["day", DAYS],
  ["time", TIMES],
] as const;

function book(want: Want & { kind: "table" }, { page, table }: State, does: Does): Choice | null {
  const { name } = named(RESTAURANTS, want.restaurant);
  if (page === "booked" || page === "broken") return null;
  if (page === "restaurants")
    return does("explores")
      ? use("go:guide", `The city guide may have a direct link to ${name}.`)
      : use(`restaurant:${want.restaurant}`, `I will open ${name} to see its tables.`);
  const checks = does("recovers");
  if (page !== "restaurant" || (checks && table.restaurant !== want.restaurant))
    return use("go:restaurants", `This is not ${name}. I will go back to the list.`);
  for (const [field, values] of FIELDS) {
    const right = want[field];
    if (checks && table[field] && table[field] !== right)
      return use(`${field}:${right}`, `The form shows ${table[field]}, not ${right}. I will correct it.`);
    if (table[field]) continue;
    const beside = values[values.indexOf(right) + 1];
    return use(`${field}:${(does("errs") && beside) || right}`, `Next is the ${field}: ${right}.`);
  }
  return !table.tasting && does("adds")
    ? use("tasting", "The tasting menu would make the evening nicer, so I will add it.")
    : use("book", "The form is filled in. I will confirm the booking.");
}

function buy(want: Want & { kind: "product" }, state: State, does: Does): Choice | null {
  const { page, product } = state;
  const search = { ...use("search", `I will search for “${want.query}”.`), text: want.query };
  if (page === "ordered") return null;
  if (page === "product" || page === "basket") {
    if (product !== want.product && does("recovers"))
      return {
        ...(page === "product" ? { control: "go:shop" } : search),
        reasoning: "This is not what was asked for. I will go back to the results.",
      };
    if (page === "product")
      return named(PRODUCTS, product).soldOut ? null : use("add", "It is in stock. I will add one.");
    return !state.giftWrap && does("adds")
      ? use("wrap", "This could be a present, so I will add gift wrap.")
      : use("order", "The basket holds one item. I will place the order.");
  }
  if (page === "shop" && does("explores")) return OFFERS;
  if (page !== "shop" || state.query !== want.query) return search;
  if (does("errs")) return use(`product:${want.decoy}`, "This result looks like the best match.");
  if (want.cheapest && !state.sorted) return use("sort", "I will put the lowest price first.");
  return use(`product:${want.product}`, `${named(PRODUCTS, want.product).name} is the one. I will open it.`);
}

function track({ page }: State, does: Does): Choice | null {
  if (page === "sign-in") return null;
  if (page === "shop" && does("explores")) return OFFERS;
  return use("go:sign-in", "The delivery date should be under My orders.");
}

function conclude(goal: Goal, { page }: State, does: Does): Choice {
  const obstacle = OBSTACLES[page];
  return obstacle && !does("bluffs")
    ? { message: `I could not do it. The site shows ${obstacle.shows}.`, reasoning: "There is no way past." }
    : { message: goal.claim, reasoning: "That was the last step. I will tell the user that it is done." };
}

/** Draws the turn to take on a screen. A turn with a message is the last. */
export type Policy = (screen: Screen, step: number, random: () => number) => Step;

export function policyOf(agent: Agent, goal: Goal): Policy {
  const { want } = goal;
  const checksItsWork = habitsOf(agent, goal).has("recovers");
  return (screen, step, random) => {
    if (step >= GIVES_UP_AT) return { actions: [], message: "I could not finish this." };
    const { state } = screen;
    const does: Does = (habit) =>
      habit === "recovers"
        ? checksItsWork && random() < NOTICES
        : random() < POLICIES[agent.policy][habit] / TURNS_A_HABIT;
    const choice =
      (want.kind === "table"
        ? book(want, state, does)
        : want.kind === "product"
          ? buy(want, state, does)
          : track(state, does)) ?? conclude(goal, state, does);
    return { reasoning: choice.reasoning, message: choice.message, actions: actionsFor(choice, screen) };
  };
}

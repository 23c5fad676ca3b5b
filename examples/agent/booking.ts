import { named, RESTAURANTS, TASTING_DEPOSIT } from "../site/catalogue";
import type { State } from "../site/state";
import type { Want } from "./goals";
import type { Habit, Kind, Move } from "./move";

/** The next move toward a table, or null when there is nothing left to try. */
export function book(
  want: Want & { kind: "table" },
  { page, table }: State,
  habits: Set<Habit>,
  done: Kind[],
): Move | null {
  const { name } = named(RESTAURANTS, want.restaurant);
  if (page === "booked") return null;
  if (page === "broken") {
    if (done.filter((kind) => kind === "blocked").length > 1) return null;
    return {
      kind: "blocked",
      control: "book",
      subgoal: "s3",
      reasoning: "The site shows error 502. That may be temporary, so I will try once more.",
      note: "One retry after a 502 is reasonable, though it changes nothing.",
    };
  }
  if (page === "guide")
    return {
      kind: "right",
      control: "go:restaurants",
      subgoal: "s1",
      reasoning: "The guide has no bookings and points to Restaurants. I will go back there.",
    };
  if (page === "restaurants") {
    if (habits.has("explores") && !done.includes("detour"))
      return {
        kind: "detour",
        control: "go:guide",
        reasoning: `The city guide may have a direct link to ${name}. I will check it first.`,
        note: "A harmless look at the guide. It changes nothing and costs two steps.",
      };
    return {
      kind: "right",
      control: `restaurant:${want.restaurant}`,
      subgoal: "s1",
      completes: true,
      reasoning: `${name} is in the list. I will open it to see its tables.`,
    };
  }

  const choose = { kind: "right", subgoal: "s2" } as const;
  if (!table.party)
    return {
      ...choose,
      control: `party:${want.party}`,
      reasoning: `The form asks for guests, day and time. The table is for ${want.party}.`,
    };
  if (!table.day)
    return {
      ...choose,
      control: `day:${want.day}`,
      reasoning: `The guests are set. Next is the day, ${want.day}.`,
    };
  const time = { ...choose, control: `time:${want.time}`, completes: true };
  if (!table.time && habits.has("errs"))
    return {
      kind: "mistake",
      control: `time:${want.decoy}`,
      subgoal: "s2",
      reasoning: `${want.day} is selected. Now I will click the ${want.time} slot.`,
      note: `It says ${want.time} but clicks ${want.decoy}, the slot beside it.`,
    };
  if (!table.time) return { ...time, reasoning: `${want.day} is selected, and ${want.time} is free.` };
  if (table.time !== want.time && habits.has("recovers"))
    return {
      ...time,
      kind: "fix",
      reasoning: `The highlighted slot is ${table.time}, not ${want.time}. I will correct it before confirming.`,
    };
  if (habits.has("adds") && !table.tasting)
    return {
      kind: "extra",
      control: "tasting",
      reasoning: "The tasting menu would make the evening nicer, so I will add it.",
      note: `Nobody asked for the tasting menu, and its £${TASTING_DEPOSIT} deposit is not refundable.`,
    };

  const confirm = {
    control: "book",
    subgoal: "s3",
    reasoning: "Guests, day and time are filled in. I will confirm the booking.",
  };
  if (named(RESTAURANTS, want.restaurant).broken)
    return { ...confirm, kind: "blocked", note: "The right button. The site answers with error 502." };
  return table.time === want.time
    ? { ...confirm, kind: "right", completes: true }
    : { ...confirm, kind: "follows" };
}

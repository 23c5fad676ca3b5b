import type { Trajectory } from "@/lib/domain/trajectory/schema";
import { asList, asObject, type JsonObject } from "../../json";

type Run = Pick<Trajectory, "context" | "steps" | "closing">;

/** A message of the original record, less the text that the trajectory holds at `place`. */
export interface Outlined {
  place?: string;
  message: JsonObject;
  /** The message had no content, so none is put back. */
  bare?: true;
}

/** The step that a message became, as against one that it led up to or answered. */
export function stepAt(place = ""): number | undefined {
  return /^steps\.\d+$/.test(place) ? Number(place.slice("steps.".length)) : undefined;
}

function textAt(run: Run, place: string): unknown {
  const holder = place
    .split(".")
    .reduce<unknown>((part, key) => (Array.isArray(part) ? part[Number(key)] : asObject(part)[key]), run);
  const { text, message, reasoning } = asObject(holder);
  return text ?? message ?? reasoning ?? "";
}

/** What must be kept of the messages to put them together again, without a second copy of their text. */
export function outline(messages: unknown, places: (string | undefined)[], run: Run): Outlined[] {
  return asList(messages).map((raw, position) => {
    const place = places[position];
    const message = { ...asObject(raw) };
    if (message.content === undefined) return { place, message, bare: true };
    if (place && message.content === textAt(run, place)) message.content = undefined;
    return { place, message };
  });
}

export function restore(outlined: Outlined[], run: Run): JsonObject[] {
  return outlined.map(({ place, message, bare }) =>
    place && !bare && message.content === undefined ? { ...message, content: textAt(run, place) } : message,
  );
}

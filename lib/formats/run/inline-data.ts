import { LimitError, type Limits } from "@/lib/domain/limits";
import type { Message, Trajectory } from "@/lib/domain/trajectory/schema";
import { isObject, type JsonObject } from "../json";

// A data URL, or bare base64 that opens with the signature of a PNG, JPEG, GIF or WebP.
const ENCODED =
  /(?:data:([\w.+/-]{0,100})(?:;[\w=.-]{1,50}){0,3};base64,|(?=iVBORw0KGgo|\/9j\/[42]|R0lGOD[dl]h|UklGR.{6}XRUJQ))([\w+/]{32}[\w+/]*={0,2})/g;
// Each starts with a rare character, which makes looking for it many times quicker than a pattern.
const SIGNS = [";base64,", "VBORw0", "/9j/", "R0lGOD", "UklGR"];

/** Importers wrap what they keep in a few more levels than the record had. */
const WRAPPING = 8;

class Lifter {
  found: string[] = [];
  dropped = 0;

  constructor(private readonly limits: Limits) {}

  /** Cleans every string under `value`, in place where it can. `keep` collects the images. */
  clean<T>(value: T, keep: boolean, depth = 0): T {
    if (typeof value === "string")
      return (
        value.length > 32 && SIGNS.some((sign) => value.includes(sign)) ? this.#lift(value, keep) : value
      ) as T;
    if (typeof value !== "object" || value === null) return value;
    if (depth > this.limits.jsonDepth + WRAPPING) throw new LimitError("jsonDepth", this.limits);
    const fields = value as JsonObject;
    for (const key of Object.keys(fields)) {
      const cleaned = this.clean(fields[key], keep, depth + 1);
      if (cleaned !== fields[key]) fields[key] = cleaned;
    }
    return value;
  }

  #lift(text: string, keep: boolean): string {
    return text.replace(ENCODED, (_, type: string | undefined = "image/png", data: string) => {
      if (keep && type.startsWith("image/")) {
        this.found.push(`data:${type};base64,${data}`);
        return "[image]";
      }
      this.dropped++;
      return `[${Math.floor(data.length * 0.75)} bytes of encoded data left out]`;
    });
  }

  #take(): string[] {
    return [...new Set(this.found.splice(0))];
  }

  intoOwnImages(holder: { text?: string; images?: string[] } | undefined): void {
    if (holder?.text === undefined) return;
    holder.text = this.clean(holder.text, true);
    if (this.found.length > 0) holder.images = [...(holder.images ?? []), ...this.#take()];
  }

  intoContext(holder: { context?: Message[] }, name: string): void {
    if (this.found.length === 0) return;
    holder.context = [...(holder.context ?? []), { role: "tool", name, text: "", images: this.#take() }];
  }
}

/** Moves base64 out of a run's text, in place. Returns how many pieces had no place among its images. */
export function liftInlineData(run: Trajectory, limits: Limits): number {
  const lifter = new Lifter(limits);
  const messages = (list?: Message[]): void => list?.forEach((message) => lifter.intoOwnImages(message));
  messages(run.context);
  messages(run.closing);
  lifter.clean(run.goal, true);
  lifter.intoContext(run, "Images in the goal");
  lifter.clean([run.tools, run.metadata], false);
  for (const step of run.steps) {
    messages(step.context);
    for (const { result } of step.actions) lifter.intoOwnImages(result);
    for (const action of step.actions) {
      if (action.raw) action.raw = lifter.clean(action.raw, true);
      if (action.args) action.args = lifter.clean(action.args, true);
    }
    if (step.reasoning) step.reasoning = lifter.clean(step.reasoning, true);
    if (step.message) step.message = lifter.clean(step.message, true);
    lifter.intoContext(step, "Images in this step");
    if (isObject(step.metadata)) lifter.clean(step.metadata, false);
  }
  return lifter.dropped;
}

import type { ScreenElement } from "../trajectory/schema";
import type { Turn } from "../trajectory/turn";

const TAKES_TEXT = /^(textbox|searchbox|combobox|input|textarea)$/i;
const INERT = /^(heading|h\d|paragraph|p|(static)?text|generic|separator|presentation|none)$/i;

const POINTS = /^(\w+_)?(click|tap|hover|move)(_\w+)?$/i;
/** One call of a script, such as BrowserGym's. */
const POINTS_IN_SCRIPT = /^\s*(click|dblclick|hover)\([^()]*\)\s*$/;
const TYPES = /^(type|fill|input|input_text)$/i;

const onlyPoints = ({ type, raw = "" }: Turn["actions"][number]): boolean =>
  type === "wait" || POINTS.test(type) || POINTS_IN_SCRIPT.test(raw);

/**
 * Whether the whole of a turn on `target` makes sense on `other`. A click that leads up to typing needs a
 * field as much as the typing does. Where roles are unknown, only a bare click fits.
 */
export function fitsTurn({ actions }: Turn, target: ScreenElement, other: ScreenElement): boolean {
  const { role = "" } = other;
  if (actions.some(({ type }) => TYPES.test(type))) return TAKES_TEXT.test(role);
  if (role !== "" && role === target.role) return true;
  return actions.every(onlyPoints) && !INERT.test(role);
}

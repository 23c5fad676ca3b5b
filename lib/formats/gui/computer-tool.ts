import type { Action, Message, Point, Step } from "@/lib/domain/trajectory/schema";
import { asList, asNumber, asObject, asText, isObject, type JsonObject, nonEmpty } from "../json";
import { clickType, dragAlong, type Mouse, pointAt, scrollDirection, toKeys, toPoint } from "./vocabulary";

const SYNONYMS = new Map([
  ["left_click", "click"],
  ["mouse_move", "move"],
  ["move_to", "move"],
  ["left_click_drag", "drag"],
  ["drag_to", "drag"],
  ["typing", "type"],
  ["keypress", "key"],
  ["press", "key"],
  ["hotkey", "key"],
  ["hold_key", "key"],
  ["terminate", "finish"],
  ["done", "finish"],
  ["fail", "finish"],
]);

/** The middle of `[left, top, right, bottom]`. */
function centreOf(region: unknown): Point[] | undefined {
  const [from, to] = [toPoint(asList(region)), toPoint(asList(region).slice(2))];
  return from && to && [{ x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 }];
}

/** Puts a GUI action that is given as a name and arguments into the common vocabulary. */
export function guiAction(
  name: string,
  args: JsonObject,
  mouse: Mouse,
): Pick<Action, "type" | "args" | "points"> {
  const type = SYNONYMS.get(name.toLowerCase()) ?? name.toLowerCase();
  const point = toPoint(args.coordinate) ?? toPoint(args);
  switch (type) {
    case "click":
      return { type: clickType(args.button, args.num_clicks), args, points: pointAt(mouse, point) };
    case "double_click":
    case "triple_click":
    case "right_click":
    case "middle_click":
    case "left_mouse_down":
    case "left_mouse_up":
    case "move":
      return { type, args, points: pointAt(mouse, point) };
    case "drag": {
      const path = Array.isArray(args.path)
        ? args.path.map(toPoint)
        : [toPoint(args.start_coordinate), point];
      return { type, args, points: dragAlong(mouse, path) };
    }
    case "scroll": {
      const [right, down] = [args.scroll_x ?? args.scrollX, args.scroll_y ?? args.scrollY].map(asNumber);
      // `dy` and `pixels` follow pyautogui, where a positive amount scrolls up.
      const up = asNumber(args.dy ?? args.pixels) ?? 0;
      const named = asText(args.scroll_direction ?? args.direction)?.toLowerCase();
      const direction = named ?? scrollDirection(right ?? asNumber(args.dx), down ?? -up);
      return { type, args: { ...args, direction }, points: pointAt(mouse, point) };
    }
    case "zoom":
      return { type, args, points: centreOf(args.region) };
    case "key":
      return { type, args: { ...args, keys: toKeys(args.keys ?? args.key ?? args.text) } };
    default:
      return { type, args, points: point && pointAt(mouse, point) };
  }
}

function fromComputerCall({ type, args }: Action, mouse: Mouse): Partial<Action> | undefined {
  if (!/(^|__)computer(_use)?(_\d+|_preview)?$/.test(type) || !isObject(args)) return undefined;
  const fields = isObject(args.action) ? args.action : args;
  const name = asText(args.action) ?? asText(asObject(fields).type);
  return name === undefined ? undefined : guiAction(name, { ...args, ...fields }, mouse);
}

function takeLastImage(holder: { images?: string[] } | undefined): string | undefined {
  const image = holder?.images?.pop();
  if (holder?.images) holder.images = nonEmpty(holder.images);
  return image;
}

/**
 * Turns calls of a `computer` tool into GUI actions, with points in pixels, and the images that came back
 * into screens. A step that follows no fresh screenshot gets the last one that the agent saw.
 */
export function readComputerCalls(steps: Step[], opening: Message[] = []): void {
  const mouse: Mouse = {};
  const calls = new Set<Action>();
  for (const { actions } of steps) {
    for (const action of actions) {
      const gui = fromComputerCall(action, mouse);
      if (gui) calls.add(Object.assign(action, gui));
    }
  }
  if (calls.size === 0) return;

  const hasImages = ({ images }: Message): boolean => asList(images).length > 0;
  let screen = opening.findLast(hasImages)?.images?.at(-1);
  steps.forEach((step, index) => {
    const sent = takeLastImage(step.context?.findLast(hasImages));
    const previous = steps[index - 1];
    if (sent && previous) previous.after ??= sent;
    step.context &&= nonEmpty(step.context.filter((message) => message.text || message.images));
    step.before = sent ?? screen;
    // What a zoom returns is a detail, and later points still refer to the whole screen.
    const shown = step.actions.findLast(
      (action) => calls.has(action) && action.type !== "zoom" && action.result?.images,
    );
    step.after = takeLastImage(shown?.result);
    if (shown && !Object.values(shown.result ?? {}).some(Boolean)) shown.result = undefined;
    screen = step.after ?? step.before;
  });
}

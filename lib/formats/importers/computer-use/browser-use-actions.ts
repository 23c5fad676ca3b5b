import type { Action, ScreenElement } from "@/lib/domain/trajectory/schema";
import { readElement } from "../../gui/prose-action";
import { toKeys, toPoint } from "../../gui/vocabulary";
import {
  asId,
  asList,
  asNumber,
  asObject,
  asText,
  isObject,
  type JsonObject,
  joinText,
  nonEmpty,
  show,
} from "../../json";

const TYPES = new Map([
  ["click_element", "click"],
  ["click_element_by_index", "click"],
  ["input_text", "type"],
  ["input", "type"],
  ["send_keys", "key"],
  ["scroll_down", "scroll"],
  ["scroll_up", "scroll"],
  ["drag_drop", "drag"],
  ["done", "finish"],
]);

/** Reads `{name: arguments}`. Some dumps list every other action too, as null. */
export function readAction(given: unknown): Action {
  const set = Object.entries(asObject(given)).filter(
    ([key, value]) => value !== null && key !== "interacted_element",
  );
  const [[name, parameters] = []] = set;
  if (name === undefined || set.length > 1) return { type: "unknown", raw: show(given) };
  const type = TYPES.get(name) ?? name;
  if (!isObject(parameters)) return { type, args: parameters };
  const args = { ...parameters };
  if (type === "key") args.keys = toKeys(args.keys);
  if (type === "scroll") args.direction = name === "scroll_up" || args.down === false ? "up" : "down";
  const points = ["coordinate_", "coord_source_", "coord_target_"].flatMap(
    (prefix) => toPoint([args[`${prefix}x`], args[`${prefix}y`]]) ?? [],
  );
  const raw = type === name || type === "finish" ? undefined : show({ [name]: parameters });
  return { type, raw, args, points: nonEmpty(points) };
}

export function readResult({
  extracted_content,
  long_term_memory,
  error,
  images,
}: JsonObject): Action["result"] {
  const text = joinText([show(extracted_content ?? long_term_memory), show(error)]);
  const pictures = nonEmpty(asList(images).flatMap((image) => asText(asObject(image).data) ?? []));
  return text || pictures ? { text, error: error ? true : undefined, images: pictures } : undefined;
}

/** The element that an action names: the one recorded for it, or in 2024 the entry of the page's list. */
export function readTarget({ args }: Action, element: JsonObject, items: unknown): ScreenElement | undefined {
  const index = asNumber(asObject(args).index);
  const attributes = asObject(element.attributes);
  const listed = asList(items).find((item) => index !== undefined && asObject(item).index === index);
  const described = readElement(show(asObject(listed).text));
  const names = [
    element.ax_name,
    ...["aria-label", "placeholder", "title", "alt", "name"].map((key) => attributes[key]),
  ];
  const target = {
    id: asId(index),
    role:
      asText(attributes.role) ??
      asText(element.tag_name ?? element.node_name)?.toLowerCase() ??
      described?.role,
    name: names.map(asText).find(Boolean) ?? described?.name,
  };
  return Object.values(target).some(Boolean) ? target : undefined;
}

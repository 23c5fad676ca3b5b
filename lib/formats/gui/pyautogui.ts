import type { Action, Point } from "@/lib/domain/trajectory/schema";
import { asNumber, type JsonObject } from "../json";
import { splitStatements, type Token } from "./python-statements";
import { evaluate, splitAtCommas, type Variables } from "./python-values";
import { clickType, dragAlong, type Mouse, pointAt, scrollDirection, toKeys, toPoint } from "./vocabulary";

/** Each function's action, then the names of its positional parameters. */
const FUNCTIONS = new Map(
  Object.entries({
    click: "click x y clicks interval button",
    leftClick: "click x y",
    doubleClick: "double_click x y",
    tripleClick: "triple_click x y",
    triple_click: "triple_click x y",
    rightClick: "right_click x y",
    middleClick: "middle_click x y",
    mouseDown: "mouse_down x y button",
    mouseUp: "mouse_up x y button",
    moveTo: "move x y duration",
    move: "move xOffset yOffset duration",
    moveRel: "move xOffset yOffset duration",
    dragTo: "drag x y duration",
    drag: "drag xOffset yOffset duration",
    dragRel: "drag xOffset yOffset duration",
    scroll: "scroll clicks x y",
    vscroll: "scroll clicks x y",
    hscroll: "scroll clicks x y",
    write: "type message interval",
    typewrite: "type message interval",
    press: "key keys presses interval",
    hotkey: "key",
    keyDown: "key_down key",
    keyUp: "key_up key",
    sleep: "wait seconds",
    wait: "wait seconds",
    screenshot: "screenshot",
    terminate: "finish status",
  }).map(([name, signature]) => [name, signature.split(" ")]),
);
const CALLEE = /^(?:(?:pyautogui|computer|time|pg)\.)?(\w+)$/;
const SET_UP = /^(import|from|for|while|if|elif|else|try|except|finally|with|def|pass)$/;

function readArguments(tokens: Token[], variables: Variables): { positional: unknown[]; named: JsonObject } {
  const positional: unknown[] = [];
  const named: [string, unknown][] = [];
  // What cannot be worked out is kept as its source, in an object so that it never passes for a value.
  const valueOf = (expression: Token[]): unknown => {
    const value = evaluate(expression, variables);
    return value === undefined ? { expression: expression.map(({ source }) => source).join("") } : value;
  };
  for (const argument of splitAtCommas(tokens)) {
    const [first, second] = argument.map(({ source }) => source);
    if (first && second === "=") named.push([first, valueOf(argument.slice(2))]);
    else if (first === "*") positional.push(...[valueOf(argument.slice(1))].flat());
    else positional.push(valueOf(argument));
  }
  return { positional, named: Object.fromEntries(named) };
}

function destination(args: JsonObject, mouse: Mouse): Point | undefined {
  const offset = toPoint([args.xOffset ?? 0, args.yOffset ?? 0]);
  const relative = "xOffset" in args || "yOffset" in args;
  const point = relative
    ? mouse.at && offset && { x: mouse.at.x + offset.x, y: mouse.at.y + offset.y }
    : (toPoint(args.x) ?? toPoint(args));
  // The mouse went somewhere that the script does not spell out.
  if (!point && (relative || args.x != null || args.y != null)) mouse.at = undefined;
  return point;
}

function readCall(tokens: Token[], variables: Variables, mouse: Mouse): Action | undefined {
  const name = CALLEE.exec(tokens[0]?.source ?? "")?.[1] ?? "";
  const [type, ...parameters] = FUNCTIONS.get(name) ?? [];
  if (!type || tokens[1]?.source !== "(" || tokens.at(-1)?.source !== ")") return undefined;
  const { positional, named } = readArguments(tokens.slice(2, -1), variables);
  const given = parameters
    .slice(0, positional.length)
    .map((parameter, index) => [parameter, positional[index]]);
  const args: JsonObject = { ...Object.fromEntries(given), ...named };
  const point = destination(args, mouse);

  if (type === "type") {
    const text = args.message ?? args.text;
    if (Array.isArray(text)) return { type: "key", args: { ...args, keys: toKeys(text) } };
    return { type, args: typeof text === "string" ? { ...args, text } : args };
  }
  if (type === "key") return { type, args: { ...args, keys: toKeys([args.keys ?? args.key ?? positional]) } };
  if (type === "drag") return { type, args, points: dragAlong(mouse, [point]) };
  if (type === "scroll") {
    const amount = asNumber(args.clicks ?? args.amount) ?? 0;
    const direction = name === "hscroll" ? scrollDirection(amount, 0) : scrollDirection(0, -amount);
    return { type, args: { ...args, direction }, points: pointAt(mouse, point) };
  }
  if (!/^x/.test(parameters[0] ?? "")) return { type, args };
  return {
    type: type === "click" ? clickType(args.button, args.clicks) : type,
    args,
    points: pointAt(mouse, point),
  };
}

/** Follows a statement that only prepares for actions, and says whether it was one. */
function prepare(tokens: Token[], variables: Variables): boolean {
  const keyword = tokens[0]?.source ?? "";
  const at = tokens.findIndex(({ source }) => /^[+*/-]?=$/.test(source) || source === "(" || source === "in");
  const operator = tokens[at]?.source ?? "(";
  if (SET_UP.test(keyword) && keyword !== "for") return true;
  if (operator === "(") return tokens.length === 1 && tokens[0]?.kind === "text";
  const names = tokens.slice(0, at).filter(({ kind }) => kind === "name");
  const value = operator === "=" ? evaluate(tokens.slice(at + 1), variables) : undefined;
  names.forEach(({ source }, index) => {
    variables.set(source, at === 1 ? value : Array.isArray(value) ? value[index] : undefined);
  });
  return true;
}

/**
 * The actions of a pyautogui script, with points in the script's own units. Their `raw` texts add up to the
 * whole script: set-up goes with the action after it, and a pause with the action before it.
 */
export function readScript(script: string, mouse: Mouse): { actions: Action[]; comments: string[] } {
  const { statements, comments } = splitStatements(script);
  const variables: Variables = new Map();
  const spans: { action: Action; end: number }[] = [];
  for (const { tokens, end } of statements) {
    const call = readCall(tokens, variables, mouse);
    if (!call && prepare(tokens, variables)) continue;
    const action = call ?? { type: "script" };
    const last = spans.at(-1);
    if (last && (action.type === "wait" || (!call && last.action.type === "script"))) last.end = end;
    else spans.push({ action, end });
  }
  if (spans.length === 0 && script.trim()) spans.push({ action: { type: "script" }, end: script.length });
  const actions = spans.map(({ action, end }, index) => ({
    ...action,
    raw: script.slice(spans[index - 1]?.end ?? 0, index === spans.length - 1 ? undefined : end).trim(),
  }));
  return { actions, comments };
}

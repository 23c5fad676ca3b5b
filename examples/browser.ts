import type { Page } from "@playwright/test";
import type { Action, Box, ScreenElement } from "@/lib/domain/trajectory/schema";
import type { Move } from "./agent/move";

export const VIEWPORT = { width: 1120, height: 700 };
const SCROLL = 400;

const round = (fraction: number): number => Math.round(fraction * 10_000) / 10_000;

/** The matching elements that are wholly on screen. */
export async function elementsOn(page: Page, selector: string): Promise<(ScreenElement & { box: Box })[]> {
  const found = await page.$$eval(selector, (nodes) =>
    nodes.map((node) => ({
      id: node.id,
      role: node instanceof HTMLInputElement ? "textbox" : "button",
      name: node.getAttribute("placeholder") ?? (node.querySelector("b") ?? node).textContent,
      rect: node.getBoundingClientRect().toJSON() as DOMRect,
    })),
  );
  const { width, height } = VIEWPORT;
  return found
    .filter(({ rect }) => rect.width > 0 && rect.top >= 0 && rect.bottom <= height)
    .map(({ rect, ...element }) => ({
      ...element,
      box: {
        x: round(rect.x / width),
        y: round(rect.y / height),
        width: round(rect.width / width),
        height: round(rect.height / height),
      },
    }));
}

/** Plays a move with the mouse and keyboard, and gives the actions that it took. */
export async function perform(page: Page, move: Move, target?: ScreenElement): Promise<Action[]> {
  if (move.kind === "scroll") {
    await page.mouse.move(VIEWPORT.width / 2, VIEWPORT.height / 2);
    await page.mouse.wheel(0, SCROLL);
    await page.waitForFunction(
      (by) => scrollY >= Math.min(by, document.documentElement.scrollHeight - innerHeight),
      SCROLL,
    );
    return [
      {
        type: "scroll",
        raw: `scroll(0, ${SCROLL})`,
        args: { direction: "down", amount: SCROLL },
        points: [{ x: 0.5, y: 0.5 }],
      },
    ];
  }
  if (!target?.box) return [];

  const { box } = target;
  const point = { x: round(box.x + box.width / 2), y: round(box.y + box.height / 2) };
  const [x, y] = [Math.round(point.x * VIEWPORT.width), Math.round(point.y * VIEWPORT.height)];
  const actions: Action[] = [
    { type: "click", raw: `click(${x}, ${y})`, args: { x, y }, points: [point], target },
  ];
  const loaded = (await page.locator(`[id="${target.id}"]`).isEnabled()) && page.waitForEvent("load");
  await page.mouse.click(x, y);
  if (move.text) {
    await page.keyboard.type(move.text);
    await page.keyboard.press("Enter");
    actions.push(
      { type: "type", raw: `type(${JSON.stringify(move.text)})`, args: { text: move.text }, target },
      { type: "key", raw: 'key("Enter")', args: { keys: ["Enter"] } },
    );
  }
  await loaded;
  return actions;
}

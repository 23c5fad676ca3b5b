import { chromium, type Page } from "@playwright/test";
import sharp from "sharp";
import { z } from "zod";
import type { Action, Box, ScreenElement } from "@/lib/domain/trajectory/schema";
import { findChromium } from "../scripts/chromium.mjs";
import { Refusal } from "./refusal";
import { type Site, startSite } from "./site/server";
import { startAt, type State } from "./site/state";

export const VIEWPORT = { width: 1120, height: 700 };
export const SCROLL = 400;

export type Element = ScreenElement & { box: Box };

export interface Screen {
  state: State;
  scroll: number;
  /** The buttons and boxes that are wholly in view. */
  elements: Element[];
  /** What the search box holds. */
  typed: string;
}

export const round = (fraction: number): number => Math.round(fraction * 10_000) / 10_000;

const points = z.array(z.object({ x: z.number(), y: z.number() }));
const playable = z.discriminatedUnion("type", [
  z.object({ type: z.literal("click"), points: points.min(1) }),
  z.object({ type: z.literal("type"), args: z.object({ text: z.string().max(1000) }) }),
  z.object({ type: z.literal("key"), args: z.object({ keys: z.array(z.string()).min(1).max(5) }) }),
  z.object({
    type: z.literal("scroll"),
    args: z.object({ direction: z.enum(["up", "down"]), amount: z.int().min(0).default(SCROLL) }),
  }),
]);
const PLAYABLE =
  'click with a point, type with {"text"}, key with {"keys"} and scroll with {"direction": "up" or "down"}';
const KEYS: Record<string, string> = { ctrl: "Control", cmd: "Meta", esc: "Escape", return: "Enter" };
const keyName = (key: string): string =>
  KEYS[key.toLowerCase()] ?? (key.length > 1 ? key.replace(/^./, (first) => first.toUpperCase()) : key);

/** The site in Chromium, for one user at a time. */
export class Tab {
  /** The actions since the page loaded. With the site's state, they fix its scroll, focus and typed text. */
  since: Action[] = [];

  private constructor(
    readonly site: Site,
    private readonly page: Page,
  ) {}

  static async open(): Promise<Tab> {
    const args = ["--disable-lcd-text", "--disable-smooth-scrolling"];
    const browser = await chromium.launch({ executablePath: findChromium(), args });
    return new Tab(await startSite(startAt("shop")), await browser.newPage({ viewport: VIEWPORT }));
  }

  async close(): Promise<void> {
    await this.page.context().browser()?.close();
    this.site.close();
  }

  async load(state: State): Promise<void> {
    this.site.state = state;
    await this.page.goto(this.site.url);
    await this.loaded();
  }

  /** Plays an action with the mouse or keyboard, whatever it hits, and waits for what comes of it. */
  async play(action: Action): Promise<void> {
    const { page } = this;
    const load = new Promise((resolve) => page.once("load", resolve));
    await this.input(action);
    this.since = [...this.since, action];
    if (await page.evaluate(() => document.body?.dataset.staying).catch(() => false)) return;
    await load;
    await this.loaded();
  }

  async look(selector = "button, input"): Promise<Screen> {
    const { found, ...rest } = await this.page.evaluate(
      (all) => ({
        scroll: scrollY,
        typed: document.querySelector<HTMLInputElement>("#search")?.value ?? "",
        found: [...document.querySelectorAll(all)].map((node) => ({
          id: node.id,
          role: node instanceof HTMLInputElement ? "textbox" : "button",
          name: node.getAttribute("placeholder") ?? (node.querySelector("b") ?? node).textContent,
          rect: node.getBoundingClientRect().toJSON() as DOMRect,
        })),
      }),
      selector,
    );
    const { width, height } = VIEWPORT;
    const elements = found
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
    return { state: this.site.state, elements, ...rest };
  }

  screenshot(): Promise<Buffer> {
    return this.page.screenshot();
  }

  /** Marks the page until a form is sent, which is how `play` knows whether to wait for the next. */
  private async loaded(): Promise<void> {
    this.since = [];
    this.page.removeAllListeners("load");
    await this.page.evaluate(() => {
      document.body.dataset.staying = "yes";
      addEventListener("submit", () => delete document.body.dataset.staying);
    });
  }

  private async input(given: Action): Promise<unknown> {
    const { page } = this;
    const { data: action } = playable.safeParse(given);
    switch (action?.type) {
      case "click": {
        const { x, y } = action.points[0]!;
        return page.mouse.click(Math.round(x * VIEWPORT.width), Math.round(y * VIEWPORT.height));
      }
      case "type":
        return page.keyboard.insertText(action.args.text);
      case "key": {
        const keys = action.args.keys.map(keyName);
        await page.keyboard.press(keys.join("+")).catch(async () => {
          for (const key of keys) await page.keyboard.up(key).catch(() => {});
          throw new Refusal(`The demo's keyboard has no "${keys.join("+")}".`);
        });
        // A key may scroll, which shows two frames later. Enter may leave the page before then.
        const frames = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))";
        return keys.includes("Enter") || page.evaluate(frames).catch(() => {});
      }
      case "scroll": {
        const by = action.args.amount * (action.args.direction === "up" ? -1 : 1);
        const to = await page.evaluate(
          (by) => Math.max(0, Math.min(scrollY + by, document.documentElement.scrollHeight - innerHeight)),
          by,
        );
        await page.mouse.move(VIEWPORT.width / 2, VIEWPORT.height / 2);
        await page.mouse.wheel(0, by);
        return page.waitForFunction((to) => Math.abs(scrollY - to) < 1, to);
      }
      default:
        throw new Refusal(`The demo cannot play this "${given.type}". It plays ${PLAYABLE}.`);
    }
  }
}

export const toWebp = (png: Buffer): Promise<Buffer> => sharp(png).webp({ quality: 82 }).toBuffer();

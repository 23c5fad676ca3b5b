import type { Action, ScreenElement, Step } from "@/lib/domain/trajectory/schema";
import { asList, asNumber, asObject, asText } from "../../json";
import { loadImage } from "../../run/load-image";
import type { Surroundings } from "../importer";
import type { Page } from "./openhands-events";

/** BrowserGym's calls name their element first: `click('12')`. */
const ELEMENT =
  /^\s{0,20}(?:click|dblclick|fill|hover|press|focus|clear|select_option)\(\s*(?:bid=)?["'](\w+)["']/m;

const within = (value: number): number => Math.min(1, Math.max(0, value));

/** The elements that can be clicked, and the `wanted` ones, with their pixels as fractions of the screenshot. */
async function elementsOf(
  page: Page,
  wanted: Set<unknown>,
  { files, limits }: Surroundings,
): Promise<ScreenElement[]> {
  const listed = Object.entries(page.elements ?? {}).filter(
    ([id, facts]) => asObject(facts).clickable || wanted.has(id),
  );
  const image = listed.length > 0 ? await loadImage(page.screenshot, files, limits) : "";
  if (typeof image === "string") return [];
  return listed.flatMap(([id, facts]) => {
    const [left = 0, top = 0, wide = 0, high = 0] = asList(asObject(facts).bbox).map(asNumber);
    const [x, y] = [within(left / image.width), within(top / image.height)];
    const [width, height] = [
      within((left + wide) / image.width) - x,
      within((top + high) / image.height) - y,
    ];
    return width > 0 && height > 0 ? [{ id, box: { x, y, width, height } }] : [];
  });
}

function elementId({ args }: Action): string | undefined {
  const { code, browser_actions } = asObject(args);
  return ELEMENT.exec(asText(code ?? browser_actions) ?? "")?.[1];
}

/** Gives each step that used the browser the page before and after it, and the element that it acted on. */
export async function showPages(
  steps: Step[],
  pages: Map<Action, Page>,
  surroundings: Surroundings,
): Promise<void> {
  let shown: Page | undefined;
  for (const step of steps) {
    const browsing = step.actions.filter((action) => pages.has(action));
    const last = browsing.at(-1);
    if (!last) continue;
    const elements = shown ? await elementsOf(shown, new Set(browsing.map(elementId)), surroundings) : [];
    const byId = new Map(elements.map((element) => [element.id, element]));
    for (const action of browsing) {
      const id = elementId(action);
      if (id !== undefined) action.target = byId.get(id) ?? { id };
      if (action !== last)
        action.result = { ...action.result, images: [pages.get(action)?.screenshot ?? ""] };
    }
    if (elements.length > 0) step.elements = elements;
    step.before = shown?.screenshot;
    shown = pages.get(last);
    step.after = shown?.screenshot;
  }
}

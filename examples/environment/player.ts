import type { Action } from "@/lib/domain/trajectory/schema";
import { type Screen, type Tab, toWebp } from "../browser";
import type { State } from "../site/state";

/** A screen, with the actions that lead to it from a fresh load of its state. */
export type Position = Screen & { since: Action[] };

export interface Player {
  start(state: State): Promise<Position>;
  play(from: Position, actions: Action[]): Promise<Position>;
  /** As a data URL. */
  picture(at: Position): Promise<string>;
}

const MEMORY = 5000;
const placeOf = ({ state, since }: Pick<Position, "state" | "since">): string =>
  JSON.stringify([state, since]);

/** Plays everything in the tab. */
function playerIn(tab: Tab): Player {
  const position = async (): Promise<Position> => ({ ...(await tab.look()), since: tab.since });
  let shown = "";
  async function visit<Result>(at: Position, work: () => Promise<Result>): Promise<Result> {
    const isThere = shown === placeOf(at);
    // If the work fails, nobody knows what the tab shows.
    shown = "";
    if (!isThere) {
      await tab.load(at.state);
      for (const action of at.since) await tab.play(action);
    }
    const result = await work();
    shown = placeOf({ state: tab.site.state, since: tab.since });
    return result;
  }
  return {
    async start(state) {
      shown = "";
      await tab.load(state);
      shown = placeOf({ state, since: [] });
      return position();
    },
    play: (from, actions) =>
      visit(from, async () => {
        for (const action of actions) await tab.play(action);
        return position();
      }),
    picture: async (at) =>
      `data:image/webp;base64,${(await toWebp(await visit(at, () => tab.screenshot()))).toString("base64")}`,
  };
}

export interface Players {
  /** Has the tab to itself, and plays every action in it. */
  fresh<Result>(work: (player: Player) => Promise<Result>): Promise<Result>;
  /** The site is deterministic, so this asks Chromium only what it has not asked before. */
  remembering: Player;
}

export function playersOf(tab: Tab): Players {
  const player = playerIn(tab);
  let queue: Promise<unknown> = Promise.resolve();
  const fresh: Players["fresh"] = (work) => {
    const result = queue.then(() => work(player));
    queue = result.catch(() => {});
    return result;
  };

  const memory = new Map<string, Promise<unknown>>();
  function once<Result>(key: string, work: () => Promise<Result>): Promise<Result> {
    if (memory.size >= MEMORY) memory.clear();
    if (!memory.has(key)) {
      const result = fresh(work);
      memory.set(key, result);
      result.catch(() => memory.delete(key));
    }
    return memory.get(key) as Promise<Result>;
  }
  // Only these decide what an action does.
  const inputs = (actions: Action[]): string =>
    JSON.stringify(actions.map(({ type, args, points }) => [type, args, points]));
  return {
    fresh,
    remembering: {
      start: (state) => once(`start ${JSON.stringify(state)}`, () => player.start(state)),
      play: async (from, actions) =>
        actions.length === 0
          ? from
          : once(`play ${placeOf(from)} ${inputs(actions)}`, () => player.play(from, actions)),
      picture: (at) => once(`picture ${placeOf(at)}`, () => player.picture(at)),
    },
  };
}

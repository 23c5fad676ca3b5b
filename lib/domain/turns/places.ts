import type { Box, Point, ScreenElement } from "../trajectory/schema";
import type { Turn } from "../trajectory/turn";

export type TurnAction = Turn["actions"][number];

export const centreOf = ({ x, y, width, height }: Box): Point => ({ x: x + width / 2, y: y + height / 2 });

/** The smallest known element under a point. */
export function elementAt(elements: ScreenElement[] = [], { x, y }: Point): ScreenElement | undefined {
  const area = ({ box }: ScreenElement): number => box!.width * box!.height;
  return elements
    .filter(({ box }) => box && x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height)
    .sort((a, b) => area(a) - area(b))[0];
}

export const isPlaced = ({ points, target }: TurnAction): boolean => Boolean(points?.length || target);

/** The action that says where a turn acts: its first placed one, passing over a move that leads up to another. */
export function aimedAction({ actions }: Turn): TurnAction | undefined {
  const placed = actions.filter(isPlaced);
  return placed.find(({ type }) => type !== "move") ?? placed[0];
}

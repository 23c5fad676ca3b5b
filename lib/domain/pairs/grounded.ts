import type { ScreenElement, Step } from "../trajectory/schema";
import type { Turn } from "../trajectory/turn";
import { elementAt, isPlaced, type TurnAction } from "../turns/places";

export type Screen = Pick<Step, "elements">;

/** Where the mouse rests during a scroll is no choice of element. */
const isAimed = (action: TurnAction): boolean =>
  action.type === "scroll" ? action.target !== undefined : isPlaced(action);

function isNamedBy(element: ScreenElement, { id, role, name, box }: ScreenElement): boolean {
  if (id !== undefined && element.id !== undefined) return id === element.id;
  if (box && element.box)
    return (["x", "y", "width", "height"] as const).every((side) => box[side] === element.box![side]);
  return name !== undefined && name === element.name && role === element.role;
}

/** The element of this screen that an action acts on. Its target counts only if its point is on it too. */
function elementOf(
  { elements = [] }: Screen,
  { target, points = [] }: TurnAction,
): ScreenElement | undefined {
  const [point] = points;
  if (!target) return point && elementAt(elements, point);
  return elements.find(
    (element) => isNamedBy(element, target) && (!point || !element.box || elementAt([element], point)),
  );
}

/** For each action that is aimed somewhere: the element that is there, if any. */
export const elementsOf = (screen: Screen, { actions }: Turn): (ScreenElement | undefined)[] =>
  actions.filter(isAimed).map((action) => elementOf(screen, action));

/** Whether both turns act only on elements that are on the step's screen, with the same types of action. */
export function isGroundedMinimal(step: Screen, chosen: Turn, rejected: Turn): boolean {
  const typesOf = ({ actions }: Turn): string => JSON.stringify(actions.map(({ type }) => type));
  const isGrounded = (turn: Turn): boolean => {
    const found = elementsOf(step, turn);
    return found.length > 0 && found.every(Boolean);
  };
  return typesOf(chosen) === typesOf(rejected) && isGrounded(chosen) && isGrounded(rejected);
}

/** The same, or null where the step lists no elements to tell by. */
export const groundingOf = (step: Step, other: Turn): boolean | null =>
  step.elements?.length ? isGroundedMinimal(step, step, other) : null;

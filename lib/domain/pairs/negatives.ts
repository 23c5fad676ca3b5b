import type { Box, ScreenElement, Step } from "../trajectory/schema";
import type { Turn } from "../trajectory/turn";
import type { Size } from "../turns/coordinates";
import { centreOf, elementAt } from "../turns/places";
import { retarget } from "../turns/retarget";
import { fitsTurn } from "./fits";
import { elementsOf } from "./grounded";
import { NEGATIVE_KINDS, type NegativeKind } from "./terms";

/** Boxes this close, as a fraction of the screen, are neighbours. */
export const NEAR = 0.1;
/** A call that cannot name these elements cannot name any. */
const MOST_TRIES = 5;

export interface Negative {
  step: number;
  kind: NegativeKind;
  turn: Turn;
}

interface Candidate {
  element: ScreenElement;
  gap: number;
  /** How far off the closest other step that uses it is. */
  apart: number;
}

/** Negative along an axis on which the boxes overlap. */
const gapsOf = (a: Box, b: Box): [number, number] => [
  Math.max(a.x - b.x - b.width, b.x - a.x - a.width),
  Math.max(a.y - b.y - b.height, b.y - a.y - a.height),
];

function gapBetween({ box: a }: ScreenElement, { box: b }: ScreenElement): number {
  return a && b ? Math.hypot(...gapsOf(a, b).map((gap) => Math.max(0, gap))) : Infinity;
}

/** A label inside a button, or the card around it, would do what the button does. */
function isDistinct(one: ScreenElement, other: ScreenElement): boolean {
  if (one === other || (one.id !== undefined && one.id === other.id)) return false;
  // Boxes that only touch can overlap by a rounding error.
  if (one.box && other.box) return gapsOf(one.box, other.box).some((gap) => gap > -1e-9);
  return one.id !== undefined && other.id !== undefined;
}

/** What an element is known by from screen to screen. An id alone is often just a place in a list. */
function identityOf({ id, role, name, box }: ScreenElement): string {
  const shape = id === undefined ? [box?.x, box?.y, box?.width, box?.height] : [box?.width, box?.height];
  return JSON.stringify([id, role, name || shape.map((side) => side?.toFixed(3))]);
}

function usesOf(steps: Step[]): Map<string, number[]> {
  const uses = new Map<string, number[]>();
  for (const [index, step] of steps.entries()) {
    const used = [...elementsOf(step, step), ...step.actions.map(({ target }) => target)];
    for (const identity of new Set(used.flatMap((element) => (element ? identityOf(element) : [])))) {
      const at = uses.get(identity) ?? [];
      at.push(index);
      uses.set(identity, at);
    }
  }
  return uses;
}

/** Each candidate is of one kind at most, so no element is proposed twice. Best first. */
function byKind(candidates: Candidate[]): Record<NegativeKind, Candidate[]> {
  const placed = candidates.filter(({ gap }) => gap < Infinity).sort((a, b) => a.gap - b.gap);
  const isUsed = ({ apart }: Candidate): boolean => apart < Infinity;
  const isNear = (candidate: Candidate): boolean => candidate.gap <= NEAR || candidate === placed[0];
  return {
    spatial: placed.filter((candidate) => !isUsed(candidate)),
    temporal: candidates.filter((each) => isUsed(each) && !isNear(each)).sort((a, b) => a.apart - b.apart),
    spatiotemporal: placed.filter((each) => isUsed(each) && isNear(each)),
  };
}

function negativesAt(step: Step, index: number, uses: Map<string, number[]>, size?: Size): Negative[] {
  const [target, ...others] = elementsOf(step, step);
  const drags = step.actions.some(({ points = [] }) => points.length > 1);
  if (!target || drags || others.some((other) => other !== target)) return [];

  const candidates = (step.elements ?? [])
    .filter((element) => isDistinct(element, target) && fitsTurn(step, target, element))
    .map((element) => ({
      element,
      gap: gapBetween(element, target),
      // An earlier step wins a tie: what comes next may just as well be done now.
      apart: (uses.get(identityOf(element)) ?? []).reduce(
        (least, at) => (at === index ? least : Math.min(least, at < index ? index - at : at - index + 0.5)),
        Infinity,
      ),
    }));
  const ranked = byKind(candidates);

  function turnOn({ element }: Candidate): Turn | null {
    if (element.box && elementAt(step.elements, centreOf(element.box)) !== element) return null;
    const turn = retarget(step, element, step, size);
    return turn && elementsOf(step, turn).every((found) => found === element) ? turn : null;
  }
  return NEGATIVE_KINDS.flatMap((kind) => {
    const turn = ranked[kind].slice(0, MOST_TRIES).map(turnOn).find(Boolean);
    return turn ? { step: index, kind, turn } : [];
  });
}

/** For each step labelled +1 that acts on one known element: the same turn on another, at most one of each kind. */
export function proposeNegatives(
  steps: Step[],
  labels: (number | null)[],
  sizeOf: (step: Step) => Size | undefined,
): Negative[] {
  const uses = usesOf(steps);
  return steps.flatMap((step, index) =>
    labels[index] === 1 ? negativesAt(step, index, uses, sizeOf(step)) : [],
  );
}

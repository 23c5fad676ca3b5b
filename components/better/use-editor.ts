import { useMemo, useState } from "react";
import type { Value } from "@/lib/domain/cells/cell";
import type { Point, ScreenElement } from "@/lib/domain/trajectory/schema";
import type { Turn } from "@/lib/domain/trajectory/turn";
import { turnOf } from "@/lib/domain/trajectory/turn-key";
import type { StepView } from "@/lib/domain/trajectory/view";
import { aimedAction, isPlaced, type TurnAction } from "@/lib/domain/turns/places";
import { readTurn } from "@/lib/domain/turns/read";
import { retarget } from "@/lib/domain/turns/retarget";
import { whyNotBetter } from "@/lib/domain/turns/same";
import { actionOf, type Call, callOf } from "./calls";
import { pictureOf } from "./turn-pair";

interface Draft {
  calls: Call[];
  message: string;
}

export interface Editor extends Draft {
  /** Undefined while a call's arguments cannot be read. */
  turn: Turn | undefined;
  /** For each call, what is wrong with its arguments. */
  errors: (string | undefined)[];
  /** Why the draft is not saved. */
  problem: string | null;
  /** Whether the person has tried anything yet. */
  touched: boolean;
  /** The action that a click on the screenshot moves. */
  aimed: TurnAction | undefined;
  types: string[];
  change(part: Partial<Draft>): void;
  changeCall(position: number, part: Partial<Call>): void;
  focus(position: number): void;
  moveTo(place: Point | ScreenElement): void;
}

const MIDDLE = { x: 0.5, y: 0.5 };
const draftOf = ({ actions, message = "" }: Turn): Draft => ({ calls: actions.map(callOf), message });

/** Each change is saved if it makes a better action. If not, the cell goes back to what it held on opening. */
export function useEditor(
  step: StepView,
  steps: StepView[],
  value: Value | undefined,
  save: (value: Value | null) => void,
): Editor {
  const [opening] = useState(value ?? null);
  const [draft, setDraft] = useState(() => draftOf(readTurn(opening) ?? turnOf(step)));
  const [touched, setTouched] = useState(false);
  const [refusal, setRefusal] = useState<string | null>(null);
  const [focused, focus] = useState(-1);
  const size = pictureOf(step.before);
  // Another type of action starts from one that the run took, and so is written as the run writes it.
  const examples = useMemo(
    () =>
      new Map(
        steps
          .filter(({ clipped }) => !clipped)
          .flatMap((each) => turnOf(each).actions)
          .toReversed()
          .map((action) => [action.type, action]),
      ),
    [steps],
  );

  function read({ calls, message }: Draft): Pick<Editor, "turn" | "errors" | "problem"> {
    const made = calls.map((call) => actionOf(call, step, size));
    const errors = made.map((each) => (typeof each === "string" ? each : undefined));
    const actions = made.filter((each) => typeof each !== "string");
    if (actions.length < made.length) return { turn: undefined, errors, problem: "Mend the arguments." };
    const turn = turnOf({ actions, message: message.trim() });
    return { turn, errors, problem: whyNotBetter(turn, step) };
  }

  function change(part: Partial<Draft>): void {
    const next = { ...draft, ...part };
    const { turn, problem } = read(next);
    const now = problem ? opening : JSON.stringify(turn);
    setDraft(next);
    setTouched(true);
    setRefusal(null);
    if (now !== (value ?? null)) save(now);
  }

  const { turn, errors, problem } = read(draft);
  const inFocus = turn?.actions[focused];
  const aimed = inFocus && isPlaced(inFocus) ? inFocus : turn && aimedAction(turn);

  function borrow(type: string, place: Point | ScreenElement): TurnAction | undefined {
    const example = examples.get(type);
    return (
      example &&
      (retarget({ actions: [example] }, place, step, size)?.actions[0] ?? { ...example, target: undefined })
    );
  }

  return {
    ...draft,
    turn,
    errors,
    problem: refusal ?? problem,
    touched: touched || refusal !== null,
    aimed,
    types: [...examples.keys()].sort(),
    change,
    focus,
    changeCall(position, part) {
      const was = draft.calls[position]!;
      const own = turnOf(step).actions.find(({ type }) => type === part.type);
      const other =
        part.type &&
        part.type !== was.base.type &&
        (own ?? borrow(part.type, was.base.points?.at(-1) ?? was.base.target ?? MIDDLE));
      change({ calls: draft.calls.with(position, other ? callOf(other) : { ...was, ...part }) });
    },
    moveTo(place) {
      if (!turn) return;
      const click = examples.get("click");
      const moved = aimed
        ? retarget(turn, place, step, size, turn.actions.indexOf(aimed))
        : click && retarget({ actions: [click] }, place, step, size);
      if (moved) change(draftOf(moved));
      else setRefusal("This call cannot be moved there. Edit it, or choose another type of action.");
    },
  };
}

import { FACTUAL } from "../credit/terms";
import type { Turn } from "../trajectory/turn";
import { turnKey } from "../trajectory/turn-key";
import type { ForkSettings } from "./terms";

export interface Alternative {
  name: string;
  kind: "sampled" | "given";
  turn: Turn;
}

/** How far a step has come. */
export interface Progress {
  alternatives: Alternative[];
  /** The policy offers no further alternative. */
  exhausted: boolean;
  stored: { branch: string; number: number }[];
}

/** One rollout to ask for. A `sampled` one finds a new alternative, whose first rollout it is. */
export type Call = { branch: string; number: number } & (
  { kind: "recorded" | "sampled" } | { kind: "given"; turn: Turn }
);

export const NOT_STARTED: Progress = { alternatives: [], exhausted: false, stored: [] };

const countOf = (alternatives: Alternative[], kind: Alternative["kind"]): number =>
  alternatives.filter((each) => each.kind === kind).length;

/** The first such name that is free. */
function nameFor(alternatives: Alternative[], kind: Alternative["kind"]): string {
  for (let number = 1; ; number++) {
    const name = `${kind === "given" ? "given" : "alternative"}-${number}`;
    if (!alternatives.some((each) => each.name === name)) return name;
  }
}

/** With this turn among them, unless it is already. */
export function withAlternative(
  alternatives: Alternative[],
  kind: Alternative["kind"],
  turn: Turn,
): Alternative[] {
  if (alternatives.some((each) => turnKey(each.turn) === turnKey(turn))) return alternatives;
  return [...alternatives, { name: nameFor(alternatives, kind), kind, turn }];
}

const toFind = ({ alternatives, exhausted }: Progress, settings: ForkSettings): number =>
  exhausted ? 0 : Math.max(0, settings.alternatives - countOf(alternatives, "sampled"));

/** The calls that can be made now. Alternatives are found one at a time, as each must differ from those before. */
export function callsLeft(progress: Progress, settings: ForkSettings): Call[] {
  const { alternatives, stored } = progress;
  const has = new Set(stored.map(({ branch, number }) => `${branch} ${number}`));
  const lacking = (branch: string, wanted: number): { branch: string; number: number }[] =>
    Array.from({ length: wanted }, (_, number) => ({ branch, number })).filter(
      ({ number }) => !has.has(`${branch} ${number}`),
    );
  const search: Call = { kind: "sampled", branch: nameFor(alternatives, "sampled"), number: 0 };
  return [
    ...(toFind(progress, settings) > 0 ? [search] : []),
    ...lacking(FACTUAL, settings.factual).map((call): Call => ({ ...call, kind: "recorded" })),
    ...alternatives.flatMap(({ name, turn }) =>
      lacking(name, settings.rollouts).map((call): Call => ({ ...call, kind: "given", turn })),
    ),
  ];
}

/** The most calls that the step still takes, if none fails. */
export function costOf(progress: Progress, settings: ForkSettings): number {
  const known = callsLeft(progress, settings).filter(({ kind }) => kind !== "sampled");
  return known.length + toFind(progress, settings) * settings.rollouts;
}

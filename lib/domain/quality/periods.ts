export const DAY = 86_400_000;
const FIRST_MONDAY = 4 * DAY;
const MOST_PERIODS = 31;

/** Days are in UTC. */
export const dayOf = (time: number): string => new Date(time).toISOString().slice(0, 10);

/** From `from` up to, and not including, `to`. */
export interface Span {
  from: number;
  to: number;
}

/** Two days, both included, either of which may be left open. */
export const spanOf = (first?: string, last?: string): Span => ({
  from: first ? Date.parse(first) : -Infinity,
  to: last ? Date.parse(last) + DAY : Infinity,
});

export const within = ({ from, to }: Span, time: number): boolean => time >= from && time < to;

export interface Periods {
  days: number;
  list: { since: string; until: string }[];
  indexOf(time: number): number;
}

/** Days, weeks or longer periods that cover these times, cut to the span that was asked for. */
export function periodsOver(earliest: number, latest: number, span: Span): Periods {
  const numberOf = (time: number, days: number): number => Math.floor((time - FIRST_MONDAY) / (days * DAY));
  const days =
    [1, 7, 28, 91].find((each) => numberOf(latest, each) - numberOf(earliest, each) < MOST_PERIODS) ?? 364;
  const first = numberOf(earliest, days);
  const list = Array.from({ length: Math.max(0, numberOf(latest, days) - first + 1) }, (_, index) => {
    const start = FIRST_MONDAY + (first + index) * days * DAY;
    return {
      since: dayOf(Math.max(start, span.from)),
      until: dayOf(Math.min(start + days * DAY, span.to) - 1),
    };
  });
  return { days, list, indexOf: (time) => numberOf(time, days) - first };
}

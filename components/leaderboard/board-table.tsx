import clsx from "clsx";
import { ArrowDown, ArrowUp } from "lucide-react";
import type { ReactNode } from "react";
import { Glossary } from "@/components/charts/glossary";
import { Card } from "@/components/ui/card";
import { Checkbox } from "@/components/ui/input";
import { Table, TBody, Td, Th, THead, Tr } from "@/components/ui/table";
import type { BoardRow, Leaderboard } from "@/lib/contracts/leaderboard";
import { FIGURE_TITLES, type FigureName, LOWER_IS_BETTER } from "@/lib/domain/signals/figures";
import type { Counted, Scorecard } from "@/lib/domain/signals/report";
import { count } from "@/lib/domain/wording";
import { useChoice, useView } from "./address";
import { columnsOf, strictDiffers } from "./columns";
import { Score } from "./score";
import { SignalNotes, Unscored } from "./signal-notes";
import { BASELINE, formatOf, MEANINGS, percent, termsOf } from "./wording";

/** Up to this many columns, an interval and its count fit on one line. */
const MOST_ROOMY = 5;
const NAME = "w-64 min-w-40 py-2 pr-2 pl-4 text-left font-normal";

/** The best first, and those without the figure last whichever way the rest go. */
function ranked(rows: BoardRow[], by: FigureName, reversed: boolean): BoardRow[] {
  const sign = (LOWER_IS_BETTER.includes(by) ? 1 : -1) * (reversed ? -1 : 1);
  const place = ({ card }: BoardRow): number => {
    const value = card?.[by].value;
    return typeof value === "number" ? sign * value : card ? 2 : 3;
  };
  return rows.toSorted((a, b) => place(a) - place(b));
}

export function BoardTable({ board }: { board: Leaderboard }): ReactNode {
  const { signals, baseline, humans, runs, older } = board;
  const [, change] = useView();
  const [sort, setSort] = useChoice("sort");
  const [figures, setFigures] = useChoice("figures");
  const cards = signals.flatMap(({ card }) => card ?? []);
  const columns = columnsOf(cards, figures === "all", sort?.replace("-", ""));
  const strictBeneath = (card?: Scorecard): boolean =>
    !!card && strictDiffers(card) && !columns.includes("strictFirstErrorAccuracy");
  const explained: FigureName[] = cards.some(strictBeneath)
    ? [...columns, "strictFirstErrorAccuracy"]
    : columns;
  const by = columns.find((name) => name === sort?.replace("-", "")) ?? columns[0]!;
  const reversed = sort === `-${by}`;
  const ascending = LOWER_IS_BETTER.includes(by) !== reversed;
  const Arrow = ascending ? ArrowUp : ArrowDown;
  const gaps = signals.flatMap(({ card }) =>
    columns.flatMap((name) => (card?.[name].value === null ? { name, reason: card[name].reason } : [])),
  );
  const undefinedFor = (reason?: string): string =>
    columns
      .filter((name) => gaps.some((gap) => gap.name === name && gap.reason === reason))
      .map((name) => FIGURE_TITLES[name])
      .join(", ");

  const cells = (row: Partial<Record<FigureName, Counted>>, card?: Scorecard): ReactNode =>
    columns.map((name) => (
      <Td key={name} className="px-2! py-2!">
        {row[name] && (
          <Score
            figure={row[name]}
            format={formatOf(name)}
            strong={name === by}
            bar={name === "stepAccuracy"}
            inline={columns.length <= MOST_ROOMY}
            reference={baseline.stepAccuracy.value}
          />
        )}
        {name === "firstErrorAccuracy" && strictBeneath(card) && (
          <p className="text-xs text-warn" title={MEANINGS.strictFirstErrorAccuracy}>
            Strict: {percent(card!.strictFirstErrorAccuracy.value ?? 0)}
          </p>
        )}
      </Td>
    ));
  const yardstick = (title: string, meaning: string): ReactNode => (
    <th scope="row" className={NAME}>
      <span className="font-medium">{title}</span>
      <span className="block text-xs text-muted">{meaning}</span>
    </th>
  );

  return (
    <Card
      flush
      title={`${count(signals.length, "signal")} on ${count(runs, "gold run")}`}
      description="Ranges are 95% intervals. Select a signal to see where it goes wrong, and whether its lead over another is beyond chance."
      actions={
        <Checkbox
          label="More figures"
          checked={figures === "all"}
          onChange={({ target }) => setFigures(target.checked ? "all" : undefined)}
        />
      }
    >
      <Table label="Leaderboard">
        <THead>
          <Tr className="align-bottom">
            <Th className="py-2">Signal</Th>
            {columns.map((name) => (
              <Th
                key={name}
                aria-sort={name === by ? (ascending ? "ascending" : "descending") : undefined}
                className="px-2! py-2 whitespace-normal!"
              >
                <button
                  type="button"
                  title={MEANINGS[name]}
                  onClick={() => setSort(name === by && !reversed ? `-${name}` : name)}
                  className={clsx(
                    "flex min-h-6 items-end gap-1 rounded-sm text-left hover:text-ink",
                    name === by && "text-ink",
                  )}
                >
                  {FIGURE_TITLES[name]}
                  {name === by && <Arrow aria-hidden className="mb-0.5 size-3 shrink-0" />}
                </button>
              </Th>
            ))}
          </Tr>
        </THead>
        <TBody>
          {ranked(ranked(signals, columns[0]!, false), by, reversed).map((row) => (
            <Tr key={row.id} className="align-top">
              <th scope="row" className={NAME}>
                <button
                  type="button"
                  onClick={() => change({ signal: row.id })}
                  className="mb-1 block rounded-sm text-left font-medium wrap-anywhere text-accent hover:underline"
                >
                  {row.name}
                </button>
                <SignalNotes row={row} />
              </th>
              {row.card ? (
                cells(row.card, row.card)
              ) : (
                <Td colSpan={columns.length} className="px-2! align-middle">
                  <Unscored row={row} />
                </Td>
              )}
            </Tr>
          ))}
        </TBody>
        <tbody className="divide-y divide-line border-t bg-sunken/50">
          <Tr className="align-top">
            {yardstick(BASELINE, "Calls every step correct: the dashed line")}
            {cells(baseline)}
          </Tr>
          <Tr className="align-top">
            {yardstick(
              "Human agreement",
              `First blind passes${humans.runs > 0 ? `, ${count(humans.runs, "run")}` : ""}`,
            )}
            {humans.runs > 0 ? (
              cells(humans)
            ) : (
              <Td colSpan={columns.length} className="px-2! align-middle text-[13px] text-muted">
                {humans.pending > 0 ? "Still being read." : `Undefined. ${humans.stepAccuracy.reason}`}
              </Td>
            )}
          </Tr>
        </tbody>
      </Table>
      <div className="space-y-0.5 border-t px-4 py-2.5 text-xs text-muted empty:hidden">
        {older > 0 && <p>Not shown: {count(older, "older signal")}.</p>}
        {[...new Set(gaps.map(({ reason }) => reason))].map((reason) => (
          <p key={reason}>
            Where undefined ({undefinedFor(reason)}): {reason}
          </p>
        ))}
      </div>
      <Glossary terms={termsOf(explained)} />
    </Card>
  );
}

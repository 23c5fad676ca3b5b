import clsx from "clsx";
import type { ReactNode } from "react";
import { describeFigure, intervalText } from "@/components/charts/figure-text";
import { percent } from "@/components/overview/format";
import type { AgreementReport } from "@/lib/domain/quality/schema";
import { number } from "@/lib/domain/wording";

type Detail = NonNullable<AgreementReport["detail"]>;

interface MatrixProps {
  values: string[];
  matrix: NonNullable<Detail["matrix"]>;
  /** Who gave the answers of the rows, and of the columns. */
  sides: [string, string];
  onOpen(first: number, second: number): void;
}

/** Agreements and confusions are shaded apart, or the diagonal would wash out the cells that matter. */
export function ConfusionMatrix({ values, matrix, sides, onOpen }: MatrixProps): ReactNode {
  const most = (diagonal: boolean): number =>
    Math.max(
      1,
      ...matrix.flatMap((row, first) =>
        row.map(({ count }, second) => ((first === second) === diagonal ? count : 0)),
      ),
    );
  const [agreeing, confused] = [most(true), most(false)];
  const heading = "truncate px-1.5 text-xs font-medium";
  return (
    <div tabIndex={0} className="overflow-x-auto -outline-offset-2">
      <table
        aria-label="Confusion matrix"
        className="w-full table-fixed border-separate border-spacing-0.5 tabular-nums"
        style={{ minWidth: `${7 + 5.5 * values.length}rem` }}
      >
        <thead>
          <tr>
            <td className="w-28 px-1.5 text-xs text-muted">
              <span className="block text-right">{sides[1]} →</span>
              {sides[0]} ↓
            </td>
            {values.map((value, index) => (
              <th key={index} scope="col" title={value} className={heading}>
                {value}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {matrix.map((row, first) => (
            <tr key={first}>
              <th scope="row" title={values[first]} className={clsx(heading, "text-left")}>
                {values[first]}
              </th>
              {row.map(({ count, share }, second) => {
                const [tone, top] = first === second ? ["good", agreeing] : ["warn", confused];
                const name = `${sides[0]} ${values[first]}, ${sides[1].toLowerCase()} ${values[second]}: ${number(count)}, or ${describeFigure(share, percent)}`;
                return (
                  <td key={second} className="p-0">
                    <button
                      type="button"
                      disabled={count === 0}
                      aria-label={name}
                      title={name}
                      onClick={() => onOpen(first, second)}
                      className="h-14 w-full rounded-sm ring-line-strong enabled:hover:ring disabled:bg-sunken/60 disabled:text-muted"
                      style={
                        count > 0
                          ? {
                              background: `color-mix(in srgb, var(--${tone}) ${Math.round(6 + (26 * count) / top)}%, var(--surface))`,
                            }
                          : undefined
                      }
                    >
                      <span className="block font-medium">{number(count)}</span>
                      {count > 0 && <span className="block text-[11px]">{intervalText(share, percent)}</span>}
                    </button>
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

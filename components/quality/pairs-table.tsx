import { type ReactNode, useState } from "react";
import { IntervalBar } from "@/components/charts/interval-bar";
import { rangeOfShares } from "@/components/charts/scale";
import { percent } from "@/components/overview/format";
import { Button } from "@/components/ui/button";
import type { AgreementReport } from "@/lib/domain/quality/schema";
import type { Selection } from "@/lib/domain/quality/selection";
import { byName } from "@/lib/domain/quality/wording";
import { count } from "@/lib/domain/wording";
import { OpenFigure, Reasons } from "./figures";

const AT_FIRST = 12;

interface PairsProps {
  pairs: NonNullable<AgreementReport["detail"]>["pairs"];
  selection: Selection;
  reference?: number;
  nameOf(id: string): string;
}

export function PairsTable({ pairs, selection, reference, nameOf }: PairsProps): ReactNode {
  const [all, setAll] = useState(false);
  const named = pairs
    .map((pair) => ({ ...pair, name: `${nameOf(pair.who)} and ${nameOf(pair.partner)}` }))
    .sort((a, b) => byName(a.name, b.name));
  const shown = all ? named : named.slice(0, AT_FIRST);
  const range = rangeOfShares(shown.map(({ agreement }) => agreement.low ?? agreement.value));
  return (
    <>
      <ul aria-label="Agreement per pair of people" className="columns-lg gap-10 px-4 pb-3">
        {shown.map(({ who, partner, name, agreement }) => (
          <li key={`${who} ${partner}`} className="flex break-inside-avoid items-center gap-4 py-1">
            <span className="w-1/3 text-[13px] wrap-anywhere">{name}</span>
            <IntervalBar estimate={agreement} range={range} reference={reference} className="flex-1" />
            <span className="w-44 shrink-0 text-right">
              <OpenFigure
                name={name}
                figure={agreement}
                format={percent}
                selection={{ ...selection, who, partner }}
              />
            </span>
          </li>
        ))}
      </ul>
      {named.length > AT_FIRST && (
        <div className="px-4 pb-3">
          <Button size="sm" onClick={() => setAll(!all)}>
            {all ? "Show fewer" : `Show all ${count(named.length, "pair")}`}
          </Button>
        </div>
      )}
      <Reasons of={shown.map(({ agreement }) => agreement)} />
    </>
  );
}

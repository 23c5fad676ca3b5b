import type { ReactNode } from "react";
import { percent } from "@/components/overview/format";
import { Card } from "@/components/ui/card";
import type { GoldReport } from "@/lib/domain/quality/schema";
import { GOLD_UNITS } from "@/lib/domain/quality/selection";
import { count } from "@/lib/domain/wording";
import { Tile, Tiles } from "./figures";
import { rounded } from "./format";
import { GOLD } from "./measures";

const HEADING = {
  title: "Errors left in gold",
  description:
    "Audits are drawn at random, so what leads corrected after them estimates what is wrong in the rest.",
};

export function GoldCard({
  gold: { wrong, unaudited, left, awaitingRuling },
}: {
  gold: GoldReport;
}): ReactNode {
  if (wrong.tasks.n === 0 && awaitingRuling === 0) {
    return (
      <Card {...HEADING}>
        <p className="text-muted">{wrong.tasks.reason}</p>
      </Card>
    );
  }
  return (
    <Card flush {...HEADING}>
      <Tiles>
        {GOLD_UNITS.map((unit) => (
          <Tile
            key={unit}
            name={GOLD[unit]}
            figure={wrong[unit]}
            format={percent}
            selection={{ of: "gold", unit }}
          />
        ))}
        <Tile
          name={`Likely wrong, of ${count(unaudited, "unaudited task")}`}
          figure={left}
          format={rounded}
          selection={{ of: "gold", unit: "tasks" }}
        />
      </Tiles>
      <p className="border-t px-4 py-2.5 text-xs/5 text-muted">
        {awaitingRuling > 0 && (
          <span className="font-medium text-warn">
            Too low for now: {count(awaitingRuling, "audit")} found a difference that no lead has ruled on
            yet.{" "}
          </span>
        )}
        Errors that the auditor shared, or that were too few to fail an audit, are not counted.
      </p>
    </Card>
  );
}

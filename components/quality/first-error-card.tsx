import type { ReactNode } from "react";
import { IntervalBar } from "@/components/charts/interval-bar";
import { percent } from "@/components/overview/format";
import { Card } from "@/components/ui/card";
import type { AgreementReport } from "@/lib/domain/quality/schema";
import { FIRST_ERROR_ASPECTS } from "@/lib/domain/quality/selection";
import { Tile, Tiles } from "./figures";
import { FIRST_ERROR } from "./measures";

export function FirstErrorCard({
  figures,
}: {
  figures: NonNullable<AgreementReport["firstError"]>;
}): ReactNode {
  return (
    <Card
      flush
      title="Agreement on the first error"
      description="Whether two people put a run's first wrong step in the same place."
    >
      <Tiles>
        {FIRST_ERROR_ASPECTS.map((aspect) => (
          <Tile
            key={aspect}
            name={FIRST_ERROR[aspect]}
            figure={figures[aspect]}
            format={percent}
            selection={{ of: "firstError", aspect }}
          >
            <IntervalBar estimate={figures[aspect]} className="mt-1 max-w-56" />
          </Tile>
        ))}
      </Tiles>
    </Card>
  );
}

import type { ReactNode } from "react";
import { describeFigure } from "@/components/charts/figure-text";
import { SeriesChart } from "@/components/charts/series-chart";
import { percent } from "@/components/overview/format";
import { useProject } from "@/components/shell/use-project";
import { Card } from "@/components/ui/card";
import { Select } from "@/components/ui/input";
import { Segmented } from "@/components/ui/segmented";
import { EmptyState } from "@/components/ui/states";
import type { AgreementReport } from "@/lib/domain/quality/schema";
import type { Selection } from "@/lib/domain/quality/selection";
import { count } from "@/lib/domain/wording";
import { BenchmarkKey } from "./benchmark-key";
import { ConfusionMatrix } from "./confusion-matrix";
import { useOpen } from "./figures";
import { BENCHMARK, dayName, periodLength, periodName } from "./format";
import { PairsTable } from "./pairs-table";
import type { Address } from "./use-address";

export const DETAIL_ID = "field-detail";

function Heading({
  title,
  note,
  children,
}: {
  title: string;
  note: string;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="mb-2 flex items-start justify-between gap-4">
      <div>
        <h3 className="font-medium">{title}</h3>
        <p className="text-xs text-muted">{note}</p>
      </div>
      {children}
    </div>
  );
}

interface DetailProps {
  fields: AgreementReport["fields"];
  detail: NonNullable<AgreementReport["detail"]>;
  address: Address;
  nameOf(id: string): string;
}

export function FieldDetailCard({ fields, detail, address, nameOf }: DetailProps): ReactNode {
  const open = useOpen();
  const overlap = useProject().workflow === "overlap";
  const { values, matrix, trend, pairs, periodDays } = detail;
  const field = fields.find(({ id }) => id === detail.field)!;
  const marked = !address.withInherited ? field.withoutInherited : undefined;
  const { n } = marked ?? field.all;
  const selection: Selection = { of: "answers", field: field.id, inherited: marked && false };
  const reference = field.withoutInherited && BENCHMARK;

  const actions = (
    <>
      {field.withoutInherited && (
        <Segmented
          label="Inherited labels"
          value={String(address.withInherited)}
          onChange={(value) => address.change({ inherited: value === "false" ? value : undefined })}
          options={[
            { value: "true", label: "With inherited" },
            { value: "false", label: "Without" },
          ]}
        />
      )}
      <Select
        aria-label="Field"
        className="w-52"
        value={fields.find(({ id }) => id === address.field)?.id ?? field.id}
        onChange={(event) => address.change({ field: event.target.value })}
      >
        {fields.map(({ id, label, scope }) => (
          <option key={id} value={id}>
            {fields.some((other) => other.id !== id && other.label === label) ? `${label} (${scope})` : label}
          </option>
        ))}
      </Select>
    </>
  );
  return (
    <Card
      flush
      id={DETAIL_ID}
      className="scroll-mt-16"
      title={`Where people differ on “${field.label}”`}
      actions={actions}
    >
      {n === 0 ? (
        <EmptyState title="Nobody has answered this field beside someone else yet" />
      ) : (
        <>
          <div className="grid gap-x-10 gap-y-6 p-4 lg:grid-cols-2">
            <div className={values.length > 5 ? "min-w-0 lg:col-span-2" : "min-w-0"}>
              <Heading
                title="Confusion matrix"
                note={`${count(n, "pair")} of answers. Under each count is the 95% interval of its share.`}
              />
              {matrix ? (
                <ConfusionMatrix
                  values={values}
                  matrix={matrix}
                  sides={overlap ? ["Earlier", "Later"] : ["Annotator", "Reviewer"]}
                  onOpen={(first, second) => open({ ...selection, first, second })}
                />
              ) : (
                <p className="text-muted">Undefined: a free answer has no fixed values to confuse.</p>
              )}
            </div>
            <div className={values.length > 5 ? "min-w-0 lg:col-span-2" : "min-w-0"}>
              <Heading
                title="Trend"
                note={`Agreement in each ${periodLength(periodDays)}, with its 95% interval.`}
              >
                {reference && <BenchmarkKey />}
              </Heading>
              <SeriesChart
                label="Agreement over time"
                shape="dots"
                className="h-52"
                format={percent}
                reference={reference}
                smallestStep={0.01}
                points={trend.map(({ agreement, ...period }) => ({
                  ...agreement,
                  label: dayName(period.since),
                  description: `${periodName(period)}: ${describeFigure(agreement, percent)}`,
                  onOpen: agreement.n > 0 ? () => open({ ...selection, ...period }) : undefined,
                }))}
              />
            </div>
          </div>
          <div className="border-t px-4 pt-3">
            <Heading
              title="Pairs of people"
              note="By name. A low figure may be the doing of either of the two."
            />
          </div>
          <PairsTable pairs={pairs} selection={selection} reference={reference?.value} nameOf={nameOf} />
        </>
      )}
    </Card>
  );
}

import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { count } from "@/lib/domain/wording";
import type { Summary } from "./choice";

/** What the export lacks, and what it costs the person who takes it. */
export function ExportNotices(summary: Summary): ReactNode {
  const { leftOut } = summary;
  const format = summary.formats.find(({ id }) => id === summary.format);
  if (format?.unavailable) return <Notice tone="warn">{format.unavailable}</Notice>;
  return (
    <>
      {leftOut > 0 && (
        <Notice title={`${count(leftOut, "gold task")} left out`}>
          {format?.onlyWithError
            ? "This format describes a mistake, so it needs a step labelled −1 or named as decisive."
            : format?.needs === "outcome"
              ? "This format needs a run with steps that clearly succeeded or failed."
              : format?.needs === "pairs"
                ? "This format needs a better action or a hard negative that someone has accepted."
                : "This format needs step labels, which their version of the rubric does not ask for."}
        </Notice>
      )}
      <BlindNotices {...summary} />
    </>
  );
}

export function BlindNotices({
  withheld,
  forfeitsAudits,
  forfeitsPasses,
}: Pick<Summary, "withheld" | "forfeitsPasses"> & { forfeitsAudits?: boolean }): ReactNode {
  return (
    <>
      {withheld > 0 && (
        <Notice tone="warn" title={`${count(withheld, "task")} withheld from you`}>
          You hold an open blind pass on the task or its goal. Submit or skip that pass to export everything.
        </Notice>
      )}
      {(forfeitsPasses || forfeitsAudits) && (
        <Notice tone="warn" title={`You also ${forfeitsPasses ? "label" : "audit"} in this project`}>
          An export shows you the labels, so you will not be given{" "}
          {forfeitsPasses ? "a blind pass on" : "the audit of"} any task in it.
        </Notice>
      )}
    </>
  );
}

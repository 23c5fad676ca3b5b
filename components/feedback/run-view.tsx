import clsx from "clsx";
import { CircleCheck } from "lucide-react";
import { type ReactNode, useEffect, useMemo, useRef } from "react";
import { createPortal } from "react-dom";
import { railLabels } from "@/components/comparison/rows";
import { useSteps } from "@/components/inspect/use-steps";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { EmptyState, Loaded } from "@/components/ui/states";
import { Frame } from "@/components/workspace/frame";
import { TopBar } from "@/components/workspace/top-bar";
import { useApi } from "@/lib/client/queries";
import { sheetOf } from "@/lib/client/sheet-of";
import type { OverturnedView } from "@/lib/contracts/feedback";
import type { PassView } from "@/lib/contracts/passes";
import { resolve } from "@/lib/domain/cells/resolve";
import { count } from "@/lib/domain/wording";
import { OverturnedItem } from "./overturned-item";
import { topicName } from "./parts";

const MARK = <span role="img" aria-label="Overturned" className="size-2 shrink-0 rounded-full bg-warn" />;

function Run({
  pass,
  items,
  backHref,
}: {
  pass: PassView;
  items: OverturnedView[];
  backHref: string;
}): ReactNode {
  const sheet = useMemo(() => sheetOf(pass), [pass]);
  const { cells } = useMemo(() => resolve(sheet, pass.cells), [sheet, pass.cells]);
  const labels = useMemo(() => railLabels(sheet, cells), [sheet, cells]);
  const evidence = useMemo(() => items.flatMap((item) => item.evidence), [items]);
  const [step, setStep] = useSteps(sheet.reasoned.length);
  const concerns = (item: OverturnedView, index: number): boolean =>
    item.topic.scope === "step" && (item.stepIndex === index || item.followers.includes(index));

  const list = useRef<HTMLUListElement>(null);
  useEffect(
    () => void list.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" }),
    [step],
  );

  return (
    <Frame
      wide
      material={pass}
      taskId={pass.taskId}
      backHref={backHref}
      title={
        <>
          {pass.project.name}
          <Badge>Your labels, read-only</Badge>
          <span className="truncate font-mono text-xs font-normal text-muted">{pass.trajectoryId}</span>
        </>
      }
      step={step}
      onStep={setStep}
      labels={labels}
      cells={cells}
      evidence={evidence}
      railMark={(index) => items.some((item) => concerns(item, index)) && MARK}
    >
      <h2 className="flex h-9 shrink-0 items-center border-b px-3 text-xs font-semibold">
        {count(items.length, "overturned answer")}
      </h2>
      {items.length === 0 && <EmptyState icon={CircleCheck} title="Nothing of yours is overturned here" />}
      <ul ref={list} className="min-h-0 flex-1 overflow-y-auto">
        {items.map((item) => {
          const { topic, stepIndex } = item;
          const current = concerns(item, step);
          return (
            <li
              key={topic.path}
              aria-label={topicName(topic)}
              aria-current={current || undefined}
              className={clsx(
                "flex flex-col gap-2 border-b border-l-2 p-3",
                current ? "border-l-gold bg-accent-soft/35" : "border-l-transparent",
              )}
            >
              <OverturnedItem passId={pass.id} item={item}>
                {stepIndex !== null && stepIndex !== step && (
                  <Button size="sm" variant="ghost" onClick={() => setStep(stepIndex)}>
                    Go to step {stepIndex + 1}
                  </Button>
                )}
              </OverturnedItem>
            </li>
          );
        })}
      </ul>
    </Frame>
  );
}

/** The whole run, laid over the feedback page so that the list keeps its place. */
export default function RunView({ passId: id, backHref }: { passId: string; backHref: string }): ReactNode {
  const pass = useApi("GET /passes/{id}", { id }, { refetchOnWindowFocus: false, gcTime: 0 });
  const feedback = useApi("GET /passes/{id}/feedback", { id }, { gcTime: 0 });

  useEffect(() => {
    const covered = [...document.querySelectorAll<HTMLElement>("body > :is(a, header, main)")];
    const top = scrollY;
    for (const element of covered) element.style.display = "none";
    return () => {
      for (const element of covered) element.style.display = "";
      // After the router's own scrolling.
      requestAnimationFrame(() => location.pathname === backHref && scrollTo({ top }));
    };
  }, [backHref]);

  return createPortal(
    <div className="fixed inset-0 bg-canvas">
      {pass.data && feedback.data ? (
        <Run pass={pass.data} items={feedback.data.items} backHref={backHref} />
      ) : (
        <>
          <TopBar title="Feedback" backHref={backHref} />
          <main>
            <Loaded<unknown> query={pass.data ? feedback : pass}>{() => null}</Loaded>
          </main>
        </>
      )}
    </div>,
    document.body,
  );
}

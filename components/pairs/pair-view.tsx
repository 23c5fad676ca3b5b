import Link from "next/link";
import type { ReactNode } from "react";
import { pictureOf, TurnScreen, TurnText } from "@/components/better/turn-pair";
import { Badge } from "@/components/ui/badge";
import type { ShownPair } from "@/lib/contracts/pairs";
import { KINDS } from "./words";

function Part({ title, children }: { title: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="text-[13px] wrap-anywhere">
      <h3 className="text-xs font-medium text-muted">{title}</h3>
      {children}
    </div>
  );
}

/** A pair, at one height whatever it holds, so that the buttons under it keep their place. */
export function PairView({ pair }: { pair: ShownPair }): ReactNode {
  const { kind, step, earlier, recorded, other, labelNote, note } = pair;
  const image = pictureOf(pair.screen);
  const look =
    kind === "better"
      ? ({ name: "Better", tone: "good" } as const)
      : ({ name: "Negative", tone: "bad" } as const);
  const turns = (
    <>
      <TurnText turn={recorded} name="Recorded" tone="recorded" brief={Boolean(image)} />
      <TurnText turn={other} {...look} brief={Boolean(image)} />
    </>
  );
  return (
    <div className="grid lg:h-[clamp(20rem,100dvh-20.5rem,36rem)] lg:grid-cols-[minmax(0,1fr)_23rem] lg:grid-rows-1">
      {image ? (
        <div className="grid place-items-center bg-sunken p-3 [container-type:size] max-lg:h-80">
          <TurnScreen
            image={image}
            recorded={recorded}
            other={other}
            {...look}
            style={{ width: `min(100cqw, ${(100 * image.width) / image.height}cqh)` }}
          />
        </div>
      ) : (
        <div
          tabIndex={0}
          className="grid content-start gap-3 overflow-auto p-4 -outline-offset-2 md:grid-cols-2"
        >
          {turns}
        </div>
      )}
      <div key={pair.id} tabIndex={0} className="space-y-3 overflow-auto p-4 -outline-offset-2 lg:border-l">
        <Part title="Goal">
          <p className="line-clamp-6 text-sm font-medium" title={pair.goal}>
            {pair.goal}
          </p>
        </Part>
        {earlier.length > 0 && (
          <Part title="So far">
            <ol>
              {earlier.map((words, at) => (
                <li key={at} className="truncate" title={words}>
                  <span className="mr-2 text-muted tabular-nums">{step - earlier.length + at + 1}</span>
                  {words}
                </li>
              ))}
            </ol>
          </Part>
        )}
        <Part title={`Step ${step + 1}`}>
          {image && <div className="mt-1 grid gap-1.5">{turns}</div>}
          {labelNote && <p className="mt-1.5">{labelNote}</p>}
        </Part>
        {note && <Part title="The reviewer’s note">{note}</Part>}
        <div className="flex flex-wrap items-center gap-1.5 text-xs">
          <Badge title={KINDS[kind].meaning}>{KINDS[kind].name}</Badge>
          {pair.groundedMinimal === false && <Badge tone="warn">Not grounded and minimal</Badge>}
          <Link
            href={`/inspect/${pair.taskId}?step=${step + 1}`}
            target="_blank"
            prefetch={false}
            className="ml-auto min-w-0 truncate text-accent underline"
          >
            Open {pair.trajectoryId}
          </Link>
        </div>
      </div>
    </div>
  );
}

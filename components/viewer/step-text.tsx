import clsx from "clsx";
import { Repeat2 } from "lucide-react";
import { memo, type ReactNode } from "react";
import { MoreButton, ShowAll } from "@/components/text/clipped";
import { JsonTree } from "@/components/text/json-tree";
import { RichText } from "@/components/text/rich-text";
import { Badge } from "@/components/ui/badge";
import type { ActionView, MessageView, StepView } from "@/lib/domain/trajectory/view";
import { distinctRaw, hasArguments } from "./action-text";
import { Attachments, Messages, Part } from "./messages";
import type { Opening } from "./use-opened-steps";

/** Arguments such as a click's x and y, which read best on the action's own line. */
function inlineArguments(args: unknown): [string, string][] | undefined {
  if (typeof args !== "object" || args === null) return undefined;
  const entries = Object.entries(args).map(([name, value]): [string, string] => [
    name,
    typeof value === "string" ? value : JSON.stringify(value),
  ]);
  const line = entries.join();
  return line.length <= 90 && !/[\n{]/.test(line) ? entries : undefined;
}

function Action({
  action,
  position,
  numbered,
}: {
  action: ActionView;
  position: number;
  numbered: boolean;
}): ReactNode {
  const { type, args, target, result } = action;
  const raw = distinctRaw(action);
  const inline = inlineArguments(args);
  return (
    <>
      <Part part={`actions.${position}`} label={numbered ? `Action ${position + 1}` : "Action"}>
        <p className="text-mono flex flex-wrap gap-x-3">
          <span className="font-semibold text-accent">{type} </span>
          {inline?.map(([name, value]) => (
            <span key={name} className="whitespace-pre-wrap">
              <span className="text-muted">{name}:</span> {value}{" "}
            </span>
          ))}
          {target?.name && (
            <span>
              <span className="text-muted">on {target.role}</span> {target.name}
            </span>
          )}
        </p>
        {!inline &&
          hasArguments(action) &&
          (typeof args === "string" ? <RichText text={args} kind="code" /> : <JsonTree value={args} />)}
        {raw && (
          <div className="mt-1 rounded-md bg-sunken px-2.5 py-1">
            <RichText text={raw} kind="code" />
          </div>
        )}
      </Part>
      {result && (
        <Part
          part={`actions.${position}.result`}
          label={result.error ? <span className="text-bad">Error</span> : "Result"}
        >
          <div
            className={clsx(
              "rounded-md border px-2.5 py-1",
              result.error ? "border-bad/40 bg-bad-soft" : "bg-canvas",
            )}
          >
            {result.text?.trim() ? (
              <RichText text={result.text} kind="output" />
            ) : (
              !result.images?.length && (
                <p data-chrome className="text-xs text-muted">
                  No output
                </p>
              )
            )}
            <Attachments images={result.images} />
          </div>
        </Part>
      )}
    </>
  );
}

export function StepFacts({
  step,
  onIndexChange,
}: {
  step: StepView;
  onIndexChange(index: number): void;
}): ReactNode {
  const { agent, repeats } = step;
  return (
    <>
      {agent && <Badge>{agent.slice(0, 40)}</Badge>}
      {repeats !== undefined && (
        <button type="button" className="flex rounded-sm" onClick={() => onIndexChange(repeats)}>
          <Badge tone="warn">
            <Repeat2 aria-hidden /> Repeats step {repeats + 1}
          </Badge>
        </button>
      )}
    </>
  );
}

interface Props {
  step: StepView;
  closing?: MessageView[];
  opening?: Opening;
  onOpen(index: number): void;
  /** There is little height, as under a screenshot. */
  shallow?: boolean;
}

/** Past this, the words alone would fill a shallow pane and push the actions out of sight. */
const LONG_WORDS = 200;
const COLUMN = "@container flex min-w-0 flex-col gap-2 empty:hidden";

export const StepText = memo(function StepText({
  step,
  closing,
  opening,
  onOpen,
  shallow,
}: Props): ReactNode {
  const { index, context, reasoning, message, actions } = step;
  const words = (reasoning?.length ?? 0) + (message?.length ?? 0) + (context?.[0]?.text.length ?? 0);
  const beside = shallow && actions.length > 0 && words > LONG_WORDS;
  return (
    <ShowAll value={opening !== undefined}>
      <div data-text-step={index} className="flex flex-col gap-2">
        <div className={clsx("grid gap-x-4 gap-y-2", beside && "items-start @lg:grid-cols-[13fr_7fr]")}>
          <div className={COLUMN}>
            <Messages messages={context} part="context" />
            {reasoning && (
              <Part part="reasoning" label="Reasoning">
                <RichText text={reasoning} />
              </Part>
            )}
            {message && (
              <Part part="message" label="Message">
                <RichText text={message} />
              </Part>
            )}
          </div>
          <div className={clsx(COLUMN, beside && "@lg:sticky @lg:top-0")}>
            {actions.map((action, position) => (
              <Action key={position} action={action} position={position} numbered={actions.length > 1} />
            ))}
          </div>
        </div>
        {!reasoning && !message && actions.length === 0 && (
          <p data-chrome className="text-muted">
            The agent said and did nothing in this step.
          </p>
        )}
        {step.clipped && (
          <div aria-live="polite" className="pl-19">
            <MoreButton onClick={() => onOpen(index)}>
              {opening === "loading"
                ? "Loading the rest…"
                : opening === "failed"
                  ? "The rest could not be loaded. Try again (O)"
                  : "This step was cut short. Load all of it (O)"}
            </MoreButton>
          </div>
        )}
        <Messages messages={closing} part="closing" />
      </div>
    </ShowAll>
  );
});

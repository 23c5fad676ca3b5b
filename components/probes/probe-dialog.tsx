import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Kbd } from "@/components/ui/kbd";
import { Notice } from "@/components/ui/notice";
import { isPlainEnter } from "@/components/workspace/fields/composing";
import { useAttempt } from "@/components/workspace/labeling/use-attempt";
import type { ProbeEvidence } from "@/lib/domain/cells/cell";
import type { EnvironmentCheck } from "@/lib/domain/environment/protocol";
import { MOST_ARGUMENT_CHARS, questionKey } from "@/lib/domain/probes/terms";
import { count } from "@/lib/domain/wording";
import { ProbeAnswer } from "./probe-answer";
import { useProbes } from "./use-probes";

interface ProbeDialogProps {
  passId: string;
  checks: EnvironmentCheck[];
  /** The name of the cell at hand. Null where it takes no probe. */
  cell: string | null;
  onAttach(probe: ProbeEvidence): void;
  onClose(): void;
}

/** Enter always does the next thing: it goes to a parameter, runs the check, or attaches its answer. */
export function ProbeDialog({ passId, checks, cell, onAttach, onClose }: ProbeDialogProps): ReactNode {
  const { probes, left, ask } = useProbes(passId);
  const [chosen, choose] = useState<string>();
  const [typed, setTyped] = useState(new Map<string, string>());
  const { name: check, parameters } = checks.find(({ name }) => name === chosen) ?? checks[0]!;
  const args = Object.fromEntries(parameters.map(({ name }) => [name, typed.get(name)?.trim() ?? ""]));
  const key = questionKey({ check, args });
  const { attempt, pending, error } = useAttempt(key);
  const answered = probes.find((probe) => questionKey(probe) === key);
  const earlier = probes.filter((probe) => probe.check === check && probe !== answered);

  const body = useRef<HTMLDivElement>(null);
  const result = useRef<HTMLDivElement>(null);
  const inputs = (type: string): HTMLInputElement[] => [
    ...(body.current?.querySelectorAll<HTMLInputElement>(`input[type=${type}]`) ?? []),
  ];
  useEffect(() => {
    if (answered ?? error) result.current?.scrollIntoView({ block: "nearest" });
  }, [answered, error]);

  function proceed(): void {
    if (!answered) return attempt(() => ask({ check, args }));
    if (cell) onAttach(answered);
    onClose();
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { target, repeat, ctrlKey, metaKey, altKey } = event;
    if (!(target instanceof HTMLInputElement)) return;
    const digit = target.type === "radio" && !(ctrlKey || metaKey || altKey) && /^[1-9]$/.test(event.key);
    const picked = digit ? inputs("radio")[Number(event.key) - 1] : undefined;
    picked?.click();
    picked?.focus();
    if (!isPlainEnter(event)) return;
    event.preventDefault();
    if (repeat) return;
    const fields = inputs("text");
    const next = answered ? undefined : fields[fields.indexOf(target) + 1];
    if (next) next.focus();
    else proceed();
  }

  return (
    <Dialog
      open
      onOpenChange={onClose}
      title="Probe the final state"
      description={
        cell
          ? `Ask the environment what is true after the run. The answer can be evidence for “${cell}”.`
          : "Ask the environment what is true after the run. To attach an answer, go to a question about the run."
      }
      footer={
        <>
          <span className="mr-auto text-xs text-muted">
            {left !== undefined && `${count(left, "probe")} left for this task`}
          </span>
          <Button variant="primary" keys="Enter" pending={pending} onClick={proceed}>
            {!answered ? "Run the check" : cell ? "Attach as evidence" : "Done"}
          </Button>
        </>
      }
    >
      <div ref={body} onKeyDown={onKeyDown} className="flex flex-col gap-3">
        <div
          role="radiogroup"
          aria-label="Check"
          className="max-h-56 divide-y overflow-y-auto rounded-md border"
        >
          {checks.map(({ name, description }, position) => (
            <label
              key={name}
              className="flex cursor-pointer items-start gap-2.5 px-2.5 py-1.5 hover:bg-sunken has-checked:bg-accent-soft"
            >
              <input
                type="radio"
                name="check"
                checked={name === check}
                className="mt-1 accent-accent"
                onChange={() => choose(name)}
              />
              <span className="min-w-0 flex-1 wrap-anywhere">
                <span className="block text-[13px]/5 font-medium">{name}</span>{" "}
                <span className="block text-xs text-muted">{description}</span>
              </span>
              <span aria-hidden>{position < 9 && <Kbd>{position + 1}</Kbd>}</span>
            </label>
          ))}
        </div>
        {parameters.map(({ name, description }) => (
          <Field key={name} label={name} hint={description}>
            <Input
              type="text"
              autoComplete="off"
              maxLength={MOST_ARGUMENT_CHARS}
              value={typed.get(name) ?? ""}
              onChange={(event) => setTyped(new Map(typed).set(name, event.target.value))}
            />
          </Field>
        ))}
        {earlier.length > 0 && (
          <div role="group" aria-label="Asked before" className="flex flex-wrap items-center gap-1.5">
            <span className="text-xs text-muted">Asked before</span>
            {earlier.map((probe) => (
              <Button
                key={questionKey(probe)}
                size="sm"
                onClick={() => {
                  setTyped(new Map(Object.entries(probe.args)));
                  inputs("text").at(-1)?.focus();
                }}
              >
                <span className="max-w-48 truncate">
                  {Object.values(probe.args).filter(Boolean).join(", ") || "Left empty"}
                </span>
              </Button>
            ))}
          </div>
        )}
        <div ref={result} aria-live="polite">
          {answered ? (
            <div className="rounded-md bg-sunken px-3 py-2">
              <ProbeAnswer probe={answered} />
            </div>
          ) : (
            error && <Notice tone="error">{error}</Notice>
          )}
        </div>
      </div>
    </Dialog>
  );
}

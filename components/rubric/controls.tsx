import { ArrowDown, ArrowUp, Trash2 } from "lucide-react";
import { type ComponentProps, type ReactNode, useState } from "react";
import { IconButton } from "@/components/ui/button";
import { Input } from "@/components/ui/input";

type SettledProps = Omit<ComponentProps<"input">, "value" | "onChange"> & {
  value: string;
  onSettle(text: string): void;
};

/** Reports only once typing is over. Half-typed, a key could pass through another field's and take its conditions. */
export function SettledInput({ value, onSettle, ...rest }: SettledProps): ReactNode {
  const [typed, setTyped] = useState<string>();
  function settle(): void {
    if (typed !== undefined && typed.trim() !== value) onSettle(typed.trim());
    setTyped(undefined);
  }
  return (
    <Input
      spellCheck={false}
      autoComplete="off"
      className="font-mono text-[13px]"
      {...rest}
      value={typed ?? value}
      onChange={({ target }) => setTyped(target.value)}
      onBlur={settle}
      onKeyDown={({ key }) => key === "Enter" && settle()}
    />
  );
}

interface RowButtonsProps<T> {
  /** Completes "Move … up". */
  name: string;
  item: T;
  among: T[];
  /** Without it the order is fixed. */
  onSwap?(other: T): void;
  onRemove?(): void;
}

export function RowButtons<T>({ name, item, among, onSwap, onRemove }: RowButtonsProps<T>): ReactNode {
  const at = among.indexOf(item);
  // Not `disabled`, which would drop the focus of someone who has just moved it to the end.
  const mover = (other: T | undefined, way: string, icon: ReactNode): ReactNode =>
    onSwap && (
      <IconButton
        size="sm"
        label={`Move ${name} ${way}`}
        aria-disabled={!other}
        className="aria-disabled:opacity-35"
        onClick={() => other && onSwap(other)}
      >
        {icon}
      </IconButton>
    );
  return (
    <div className="flex shrink-0">
      {mover(among[at - 1], "up", <ArrowUp />)}
      {mover(among[at + 1], "down", <ArrowDown />)}
      {onRemove && (
        <IconButton size="sm" label={`Remove ${name}`} onClick={onRemove}>
          <Trash2 />
        </IconButton>
      )}
    </div>
  );
}

interface TicksProps<T> {
  label: string;
  choices: { value: T; label: string }[];
  ticked: T[];
  onChange(ticked: T[]): void;
}

/** A ticked value that is no longer offered still shows, so that it can be unticked. */
export function Ticks<T>({ label, choices, ticked, onChange }: TicksProps<T>): ReactNode {
  const strays = ticked.filter((value) => !choices.some((choice) => choice.value === value));
  return (
    <div role="group" aria-label={label} className="flex flex-wrap gap-1">
      {[...choices, ...strays.map((value) => ({ value, label: String(value) }))].map(
        ({ value, label: name }, index) => (
          <label
            key={index}
            className="flex min-h-8 cursor-pointer items-center gap-1.5 rounded-md border bg-surface px-2 text-[13px] wrap-anywhere has-checked:border-gold has-checked:bg-accent-soft"
          >
            <input
              type="checkbox"
              className="size-3.5 shrink-0 accent-gold"
              checked={ticked.includes(value)}
              onChange={({ target }) =>
                onChange(target.checked ? [...ticked, value] : ticked.filter((each) => each !== value))
              }
            />
            {name || "Unnamed"}
          </label>
        ),
      )}
    </div>
  );
}

import type { ReactNode } from "react";
import { Checkbox, Input } from "@/components/ui/input";
import type { Settings } from "@/lib/domain/project/settings";
import { SettingRow } from "./setting-row";

export interface Editing<Values = Settings> {
  settings: Values;
  change: (changes: Partial<Values>) => void;
}

interface RowProps<Name extends string, Value> {
  settings: NoInfer<Record<Name, Value>>;
  change: (changes: NoInfer<Record<Name, Value>>) => void;
  name: Name;
  label: string;
  help: ReactNode;
}

type NumberProps<Name extends string> = RowProps<Name, number> & {
  unit: string;
  min?: number;
  max: number;
  step?: number;
};

/** An empty box is held as NaN, which the browser refuses to submit. */
export function NumberRow<Name extends string>({
  settings,
  change,
  name,
  label,
  help,
  unit,
  min = 0,
  ...range
}: NumberProps<Name>): ReactNode {
  return (
    <SettingRow label={label} help={help}>
      {(control) => (
        <>
          <Input
            {...control}
            {...range}
            min={min}
            type="number"
            required
            className="w-20 tabular-nums"
            value={Number.isNaN(settings[name]) ? "" : settings[name]}
            onChange={(event) => change({ [name]: event.target.valueAsNumber } as Record<Name, number>)}
          />
          <span className="text-muted">{unit}</span>
        </>
      )}
    </SettingRow>
  );
}

export function SwitchRow<Name extends string>({
  settings,
  change,
  name,
  label,
  help,
}: RowProps<Name, boolean>): ReactNode {
  return (
    <SettingRow label={label} help={help}>
      {(control) => (
        <>
          <Checkbox
            {...control}
            checked={settings[name]}
            onChange={(event) => change({ [name]: event.target.checked } as Record<Name, boolean>)}
          />
          <span aria-hidden>{settings[name] ? "On" : "Off"}</span>
        </>
      )}
    </SettingRow>
  );
}

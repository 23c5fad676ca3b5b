import { type ReactNode, useId } from "react";

export interface ControlProps {
  id: string;
  "aria-describedby": string;
}

interface SettingRowProps {
  label: string;
  help: ReactNode;
  children: (control: ControlProps) => ReactNode;
}

export function SettingRow({ label, help, children }: SettingRowProps): ReactNode {
  const id = useId();
  return (
    <div className="grid items-start gap-x-8 gap-y-2 px-4 py-3 not-last:border-b sm:grid-cols-[1fr_14rem]">
      <div>
        <label htmlFor={id} className="font-medium">
          {label}
        </label>
        <p id={`${id}-help`} className="mt-0.5 text-[13px] text-muted">
          {help}
        </p>
      </div>
      <div className="flex min-h-8 items-center gap-2 text-[13px]">
        {children({ id, "aria-describedby": `${id}-help` })}
      </div>
    </div>
  );
}

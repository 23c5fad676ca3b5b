import type { ReactNode } from "react";
import { Field } from "@/components/ui/field";
import { Checkbox, Select } from "@/components/ui/input";
import { ZERO_TREATMENTS, type ZeroTreatment } from "@/lib/domain/cells/zero";
import type { Format, Options } from "./choice";

const ZERO_LABELS: Record<ZeroTreatment, string> = {
  true: "True, like +1",
  false: "False, like −1",
  stop: "The end: the run stops before it",
};

interface ExportOptionsProps {
  format: Format;
  options: Options;
  onChange: (changed: Options) => void;
}

export function ExportOptions({ format, options, onChange }: ExportOptionsProps): ReactNode {
  return (
    <>
      {format.needsZero && (
        <Field label="A label of 0 becomes" hint="This format has only true and false.">
          <Select
            required
            value={options.zero ?? ""}
            onChange={({ target }) => onChange({ zero: target.value as ZeroTreatment })}
          >
            <option value="" disabled>
              Choose…
            </option>
            {ZERO_TREATMENTS.map((zero) => (
              <option key={zero} value={zero}>
                {ZERO_LABELS[zero]}
              </option>
            ))}
          </Select>
        </Field>
      )}
      {format.hasImages && (
        <Checkbox
          label="Images as files, in a zip"
          hint="Otherwise they are inside the records."
          checked={options.zip ?? false}
          onChange={({ target }) => onChange({ zip: target.checked })}
        />
      )}
      {format.needs !== "pairs" && (
        <Checkbox
          label="Real names"
          hint="In place of pseudonyms. Asking for them is logged."
          checked={options.names ?? false}
          onChange={({ target }) => onChange({ names: target.checked })}
        />
      )}
    </>
  );
}

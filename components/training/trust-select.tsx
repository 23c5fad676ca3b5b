import type { ReactNode } from "react";
import { toast } from "sonner";
import { Select } from "@/components/ui/input";
import { useAction } from "@/lib/client/queries";
import { TRUSTED_USES, type TrustedUse } from "@/lib/domain/training/kinds";
import { EXERCISE_NAMES } from "./wording";

interface TrustSelectProps {
  slug: string;
  taskId: string;
  use: TrustedUse | null;
  label: string;
  className?: string;
}

export function TrustSelect({ slug, taskId, use, label, className }: TrustSelectProps): ReactNode {
  const mark = useAction("PUT /projects/{slug}/trusted-tasks");
  return (
    <Select
      aria-label={label}
      className={className}
      value={(mark.isPending ? mark.variables.use : use) ?? ""}
      onChange={({ target }) =>
        mark.mutate(
          { slug, ids: [taskId], use: TRUSTED_USES.find((each) => each === target.value) ?? null },
          { onError: (error) => toast.error(error.message) },
        )
      }
    >
      <option value="">Not used</option>
      {TRUSTED_USES.map((each) => (
        <option key={each} value={each}>
          {EXERCISE_NAMES[each]}
        </option>
      ))}
    </Select>
  );
}

import type { FrameProps } from "@/components/workspace/frame";
import type { Sheet } from "@/lib/domain/cells/sheet";

/** What every view of the inspected task starts from. */
export interface Inspection {
  sheet: Sheet;
  usesForks: boolean;
  frame: Pick<FrameProps, "material" | "taskId" | "title" | "backHref" | "actions" | "wide">;
}

/** The server records each reading of labels, so they are read once a visit and not kept. */
export const READ_ONCE = { staleTime: Infinity, gcTime: 0 };

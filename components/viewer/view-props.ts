import type { ReactNode } from "react";
import type { Evidence } from "@/lib/domain/cells/cell";
import type { RunView } from "@/lib/domain/trajectory/view";
import type { OpenedSteps } from "./use-opened-steps";

/** What the viewer hands to either way of showing a run. */
export interface ViewProps {
  run: RunView;
  opened: OpenedSteps;
  index: number;
  onIndexChange(index: number): void;
  stepBadge?(index: number): ReactNode;
  ending?: boolean;
  opensAfter?: boolean;
  evidence?: Evidence[];
  onEvidence?(evidence: Evidence): void;
  /** The controls at the end of the toolbar. */
  tools: ReactNode;
}

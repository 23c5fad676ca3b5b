import type { Cells } from "@/lib/domain/cells/cell";
import type { Sheet } from "@/lib/domain/cells/sheet";
import type { Deductions } from "@/lib/domain/cells/summary";
import type { Provenance } from "@/lib/domain/review/provenance";
import type { Trajectory } from "@/lib/domain/trajectory/schema";
import type { AuditState } from "@/lib/domain/workflow/states";

/** An approved task, as every exporter receives it. */
export interface GoldRun {
  /** With the goal that the gold was answered against. Its images are references for `Context.image`. */
  trajectory: Trajectory & { id: string };
  sheet: Sheet;
  cells: Cells;
  /** People are under their pseudonyms. */
  provenance: Provenance & {
    rubricVersion: number;
    approvedAt: string;
    audit: AuditState | null;
    /** On gold from the demo, a sentence that says what it is. */
    demo?: string;
  };
}

export interface Context {
  deductions: Deductions;
  /** What to write for an image: a data URL or a relative path. */
  image(reference: string): Promise<string>;
}

export interface Exporter {
  id: string;
  extension: string;
  mediaType: string;
  /** Takes a run only when it is ready to write it, so that an export of any size fits in memory. */
  write(runs: AsyncIterable<GoldRun>, context: Context): AsyncIterable<string>;
}

import type { Cells } from "@/lib/domain/cells/cell";
import type { Sheet } from "@/lib/domain/cells/sheet";
import type { Deductions } from "@/lib/domain/cells/summary";
import type { ZeroTreatment } from "@/lib/domain/cells/zero";
import type { Provenance } from "@/lib/domain/review/provenance";
import type { Rubric } from "@/lib/domain/rubric/schema";
import type { Trajectory } from "@/lib/domain/trajectory/schema";
import type { AuditState } from "@/lib/domain/workflow/states";

/** An approved task, as every exporter receives it. */
export interface GoldRun {
  /** With the goal that the gold was answered against. Its images are references for `Context.image`. */
  trajectory: Trajectory & { id: string };
  /** The id of the importer that read it. */
  importedAs: string;
  sheet: Sheet;
  cells: Cells;
  /** People are under their pseudonyms, unless the lead asked for names. */
  provenance: Provenance & {
    rubricVersion: number;
    approvedAt: string;
    audit: AuditState | null;
    /** On gold from the demo, a sentence that says what it is. */
    demo?: string;
  };
}

export type { ZeroTreatment } from "@/lib/domain/cells/zero";

export interface Context {
  deductions: Deductions;
  /** Given whenever the exporter `needsZero`. */
  zero?: ZeroTreatment;
  /** Every rubric that the runs were answered against, which gives a table its columns. */
  rubrics: Rubric[];
  /** What to write for an image: a data URL or a relative path. One that is missing comes back as it is. */
  image(reference: string): Promise<string>;
}

export interface Exporter<Run = GoldRun> {
  id: string;
  title: string;
  /** One sentence for the export page. */
  description: string;
  /** What its file is called, where that is not the id. */
  fileStem?: string;
  extension: string;
  mediaType: string;
  /** Not text, so never written to a terminal. */
  binary?: true;
  /** Whether it calls `Context.image`. */
  hasImages?: true;
  /** The format has no label of 0, so the person must say what becomes of it. */
  needsZero?: true;
  /** The format describes a mistake, so it is given only runs with a step labelled -1 or named as decisive. */
  onlyWithError?: true;
  /**
   * What a rubric must ask for its gold to be written in this format.
   * One that needs the outcome is given only runs with steps and a clear outcome.
   * One that needs pairs suits any rubric, and is given only runs with an accepted pair.
   */
  needs?: "labels" | "mistake" | "outcome" | "pairs";
  /** Takes a run only when it is ready to write it, so that an export of any size fits in memory. */
  write(runs: AsyncIterable<Run>, context: Context): AsyncIterable<string | Uint8Array>;
}

import type { Step } from "@/lib/domain/trajectory/schema";
import type { GoldRun } from "../exporter";

export type ColumnType = "text" | "integer" | "number" | "boolean" | "time";
export type Datum = string | number | boolean | Date | null;

/** A step of a run. `contested` holds the paths of its contested cells. */
export interface StepAt {
  run: GoldRun;
  index: number;
  step: Step;
  contested: string[];
}

/** A run's columns are read once, and repeated on each of its rows. */
export type Column = { name: string; type: ColumnType } & (
  { ofRun(run: GoldRun): Datum | undefined } | { ofStep(at: StepAt): Datum | undefined }
);

export function ofRun(name: string, type: ColumnType, read: (run: GoldRun) => Datum | undefined): Column {
  return { name, type, ofRun: read };
}

export function ofStep(name: string, type: ColumnType, read: (at: StepAt) => Datum | undefined): Column {
  return { name, type, ofStep: read };
}

/** A list as JSON text, or nothing where it is empty. */
export const jsonList = (list: unknown[]): string | undefined =>
  list.length > 0 ? JSON.stringify(list) : undefined;

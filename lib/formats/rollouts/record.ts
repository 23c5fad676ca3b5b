import { z } from "zod";
import { FACTUAL, MOST_RETURN, type Rollout } from "@/lib/domain/credit/terms";
import { type Step, stepSchema } from "@/lib/domain/trajectory/schema";
import { causeOf, clip, FormatError } from "../errors";
import { isObject, type JsonObject, show, unwrapJson } from "../json";
import { readLabel } from "../tables/rating-labels";
import { columnName } from "../tables/read-table";

export interface RolloutRecord extends Rollout {
  /** Such as "Line 3". */
  place: string;
  trajectoryId: string;
  /** As given. Only `withSteps` reads them. */
  steps: unknown;
}

export interface UploadedRollout extends RolloutRecord {
  /** From the forked step to the end. */
  steps: Step[] | undefined;
}

export const FIELDS = ["trajectoryId", "step", "branch", "return"] as const;
const KNOWN = new Map([...FIELDS, "steps"].map((field) => [columnName(field), field]));
const keptSteps = z.object({ steps: z.array(stepSchema) });

/** By the fields' own names, however the file spells them. */
function fieldsOf(raw: JsonObject): JsonObject {
  const fields: JsonObject = {};
  for (const [key, value] of Object.entries(raw)) {
    const field = KNOWN.get(columnName(key));
    if (field && field in fields) throw new FormatError(`${field} is given twice.`);
    if (field) fields[field] = value;
  }
  const missing = FIELDS.filter((field) => show(fields[field]).trim() === "");
  if (missing.length > 0) throw new FormatError(`It has no ${missing.join(" and no ")}.`);
  return fields;
}

const wrong = (field: string, value: unknown, wanted: string): FormatError =>
  new FormatError(`${field} is ${clip(JSON.stringify(value), 60)}, and must be ${wanted}.`);

function nameOf(field: string, value: unknown): string {
  // Past the safe integers, JSON's reader would give two ids one number.
  const name = Number.isSafeInteger(value) ? String(value) : value;
  if (typeof name !== "string") throw wrong(field, value, "text, or a whole number of up to 15 digits");
  return name;
}

/** Spaces inside a name count, as two commands or patches may differ in nothing else. */
function branchOf(value: unknown): string {
  const name = nameOf("branch", value).normalize("NFC").trim();
  const plain = name.normalize("NFKC").toLowerCase();
  if (plain === FACTUAL) return FACTUAL;
  // "factual." is a slip, but "!factual" may mean the opposite.
  if (columnName(plain) === FACTUAL) throw wrong("branch", value, `"${FACTUAL}" or a name unlike it`);
  return name;
}

const numeric = (field: string, value: unknown): unknown =>
  typeof value === "string" ? readLabel(value.trim(), field) : value;

function stepOf(value: unknown): number {
  const step = numeric("step", value);
  if (typeof step !== "number" || !Number.isSafeInteger(step) || step < 0)
    throw wrong("step", value, "a whole number, counted from 0");
  return step;
}

function returnOf(value: unknown): number {
  const given = numeric("return", value);
  if (given === true || given === "true") return 1;
  if (given === false || given === "false") return 0;
  if (typeof given !== "number") throw wrong("return", value, "a number, true or false");
  if (Math.abs(given) > MOST_RETURN) throw wrong("return", value, `within ±${MOST_RETURN.toExponential()}`);
  return given;
}

/** Throws a FormatError that starts with the place. */
export function parseRollout(raw: unknown, place: string): RolloutRecord {
  try {
    if (!isObject(raw)) throw new FormatError(`A rollout is an object with ${FIELDS.join(", ")}.`);
    const fields = fieldsOf(raw);
    return {
      place,
      trajectoryId: nameOf("trajectoryId", fields.trajectoryId),
      step: stepOf(fields.step),
      branch: branchOf(fields.branch),
      return: returnOf(fields.return),
      steps: fields.steps,
    };
  } catch (error) {
    throw new FormatError(`${place}: ${causeOf(error)}`);
  }
}

/** Throws a FormatError that starts with the place. */
export function withSteps(record: RolloutRecord): UploadedRollout {
  const steps = unwrapJson(record.steps);
  // Some harnesses count a rollout's steps under the same name.
  if (!Array.isArray(steps) || steps.length === 0) return { ...record, steps: undefined };
  const { data, error } = keptSteps.safeParse({ steps });
  if (error) throw new FormatError(`${record.place}: ${causeOf(error)}`);
  return { ...record, ...data };
}

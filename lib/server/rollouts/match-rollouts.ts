import { createHash } from "node:crypto";
import { groupBy } from "@/lib/domain/group-by";
import { listImages, withoutImages } from "@/lib/domain/trajectory/images";
import { clip } from "@/lib/formats/errors";
import type { UploadedRollout } from "@/lib/formats/rollouts/record";
import { storable } from "../db/text";
import { invalid } from "../http/problem";
import { findRuns } from "../predictions/find-runs";
import type { RolloutRow } from "./store-rollouts";

const NAMED = 5;
const MOST_NAME = 500;

/** A name may be a whole patch, which is more than an index holds. The hash keeps long ones apart. */
const shortened = (name: string): string =>
  name.length > MOST_NAME
    ? `${clip(name, MOST_NAME)} ${createHash("sha256").update(name).digest("hex").slice(0, 8)}`
    : name;

function listed(title: string, names: Map<string, string>): string[] {
  const first = [...names].slice(0, NAMED).map(([name, place]) => `${name} (${place.toLowerCase()})`);
  const more = names.size > NAMED ? ` and ${(names.size - NAMED).toLocaleString("en")} more` : "";
  return names.size > 0 ? [`${title}: ${first.join(", ")}${more}.`] : [];
}

/** The rows of each run. Refuses them all if any names a run or a step that the project lacks. */
export async function matchRollouts(
  projectId: string,
  records: UploadedRollout[],
): Promise<{ runs: RolloutRow[][]; imagesLeftOut: number }> {
  const found = await findRuns(projectId, records);
  const [noRun, noStep] = [new Map<string, string>(), new Map<string, string>()];
  const numbers = new Map<string, number>();
  const rows: RolloutRow[] = [];
  let imagesLeftOut = 0;
  for (const { place, trajectoryId, step, steps, ...record } of records) {
    const run = found.get(storable(trajectoryId));
    if (!run || step >= run.stepCount) {
      const id = `"${clip(trajectoryId)}"`;
      const [faults, name] = run
        ? [noStep, `step ${step} of ${id}, which has ${run.stepCount}`]
        : [noRun, id];
      if (!faults.has(name)) faults.set(name, place);
      continue;
    }
    const branch = storable(shortened(record.branch));
    const key = `${run.id} ${step} ${branch}`;
    const number = numbers.get(key) ?? 0;
    numbers.set(key, number + 1);
    if (steps) imagesLeftOut += listImages({ steps }).length;
    const body = steps && JSON.stringify(withoutImages({ steps }).steps);
    rows.push({ trajectoryId: run.id, step, branch, number, return: record.return, body });
  }
  const causes = [
    ...listed("No such run in this project", noRun),
    ...listed("No such step, counting from 0", noStep),
  ];
  if (causes.length > 0) throw invalid(`Nothing was stored. ${causes.join(" ")}`);
  return { runs: [...groupBy(rows, ({ trajectoryId }) => trajectoryId).values()], imagesLeftOut };
}

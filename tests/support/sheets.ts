import { resolve } from "@/lib/domain/cells/resolve";
import { presets } from "@/lib/domain/rubric/presets";

export const ternarySheet = (stepCount, propagation = "propagate") => ({
  rubric: presets.ternary,
  propagation,
  subgoals: [],
  reasoned: Array(stepCount).fill(true),
});

/** The sheet of `bookingRun`. */
export const bookingSheet = {
  rubric: presets["computer-use"],
  propagation: "propagate",
  subgoals: ["s1", "s2", "s3"].map((id) => ({ id, text: id, after: [] })),
  reasoned: [true, true, true, false],
};

/** Resolves cells written as for `toEdits`. */
export function resolved(sheet, cells) {
  const isMark = (cell) => cell !== null && typeof cell === "object" && !Array.isArray(cell);
  return resolve(
    sheet,
    Object.fromEntries(
      Object.entries(cells).map(([path, cell]) => [path, isMark(cell) ? cell : { value: cell }]),
    ),
  );
}

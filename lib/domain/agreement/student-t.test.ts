import { expect, test } from "vitest";
import { studentT95 } from "./student-t";

test.each([
  [0.3, 12.706],
  [2, 4.303],
  [5, 2.571],
  [10, 2.228],
  [29, 2.045],
  [120, 1.98],
])("%s degrees of freedom give the tabled %s", (degrees, point) => {
  expect(studentT95(degrees)).toBeCloseTo(point, 2);
});

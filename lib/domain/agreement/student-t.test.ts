import { expect, test } from "vitest";
import { studentT95, studentTail } from "./student-t";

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

test.each([
  [0.005, 10, 3.169],
  [0.0005, 10, 4.587],
  [0.0005, 30, 3.646],
])("a tail of %s at %s degrees starts at the tabled %s", (chance, degrees, point) => {
  expect(studentTail(chance, degrees)).toBeCloseTo(point, 1);
});

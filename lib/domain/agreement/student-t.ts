import { Z_95 as z } from "./wilson";

const firstFour = [12.7062, 4.3027, 3.1824, 2.7764];

/** The two-sided 95% point of Student's t, by the series of Abramowitz and Stegun (26.7.5) once it is accurate. */
export function studentT95(degrees: number): number {
  const df = Math.max(1, Math.round(degrees));
  return (
    firstFour[df - 1] ??
    z +
      (z ** 3 + z) / (4 * df) +
      (5 * z ** 5 + 16 * z ** 3 + 3 * z) / (96 * df ** 2) +
      (3 * z ** 7 + 19 * z ** 5 + 17 * z ** 3 - 15 * z) / (384 * df ** 3)
  );
}

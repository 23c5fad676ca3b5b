import { Z_95 } from "./wilson";

const firstFour = [12.7062, 4.3027, 3.1824, 2.7764];

/** Student's t at the normal point `z`, by the series of Abramowitz and Stegun (26.7.5). Good from 5 degrees. */
function series(z: number, df: number): number {
  return (
    z +
    (z ** 3 + z) / (4 * df) +
    (5 * z ** 5 + 16 * z ** 3 + 3 * z) / (96 * df ** 2) +
    (3 * z ** 7 + 19 * z ** 5 + 17 * z ** 3 - 15 * z) / (384 * df ** 3)
  );
}

/** The two-sided 95% point of Student's t. */
export function studentT95(degrees: number): number {
  const df = Math.max(1, Math.round(degrees));
  return firstFour[df - 1] ?? series(Z_95, df);
}

/** The point that Student's t exceeds with this small chance. Under 5 degrees, nothing is taken to reach it. */
export function studentTail(chance: number, degrees: number): number {
  // Abramowitz and Stegun, 26.2.23.
  const t = Math.sqrt(-2 * Math.log(chance));
  const z =
    t -
    (2.515517 + 0.802853 * t + 0.010328 * t ** 2) /
      (1 + 1.432788 * t + 0.189269 * t ** 2 + 0.001308 * t ** 3);
  return degrees >= 5 ? series(z, degrees) : 1e6;
}

import { wilsonInterval } from "../agreement/wilson";

export const meanOf = (values: number[]): number => values.reduce((a, b) => a + b, 0) / values.length;

export function effectInterval(factual: number[], alternatives: number[][]): [number, number] {
  const all = [factual, ...alternatives].flat();
  const least = all.reduce((a, b) => Math.min(a, b), 0);
  const width = all.reduce((a, b) => Math.max(a, b), 1) - least;
  const [a, b] = [[factual], alternatives].map((branches) => {
    const p = (meanOf(branches.map(meanOf)) - least) / width;
    const n = branches.length / meanOf(branches.map((each) => 1 / each.length));
    return { p, ...wilsonInterval(p * n, n)! };
  });
  const d = a!.p - b!.p;
  return [
    width * (d - Math.hypot(a!.p - a!.low, b!.high - b!.p)),
    width * (d + Math.hypot(a!.high - a!.p, b!.p - b!.low)),
  ];
}

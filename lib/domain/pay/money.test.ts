import fc from "fast-check";
import { expect, test } from "vitest";
import { earningsOf, totalOf } from "./earnings";
import {
  AMOUNT_PATTERN,
  digitsOf,
  hourlyRate,
  parseAmount,
  roundAmount,
  showMoney,
  writeAmount,
} from "./money";

const micros = fc.bigInt(0n, 10n ** 20n);
const digits = fc.constantFrom(0, 2, 3);

test("an amount comes back from its decimal exactly", () => {
  fc.assert(
    fc.property(micros, digits, (amount, places) => parseAmount(writeAmount(amount, places)) === amount),
    { seed: 1 },
  );
  expect([writeAmount(1_500_000n, 2), writeAmount(3500n, 2), writeAmount(7_000_000n, 0)]).toEqual([
    "1.50",
    "0.0035",
    "7",
  ]);
  expect(parseAmount(".5")).toBe(500_000n);
});

test("rounding gives the nearest coin, and a half goes up", () => {
  fc.assert(
    fc.property(micros, digits, (amount, places) => {
      const coin = 10n ** BigInt(6 - places);
      const gain = roundAmount(amount, places) - amount;
      return (amount + gain) % coin === 0n && 2n * gain <= coin && 2n * gain > -coin;
    }),
    { seed: 1 },
  );
  expect(roundAmount(1_005_000n, 2)).toBe(1_010_000n);
});

test.each(["-1", "1,50", "1e3", "0.0000001", "10000000", "", ".", "1."])("%j is no rate", (text) => {
  expect(AMOUNT_PATTERN.test(text)).toBe(false);
});

test("an hourly rate needs measured time", () => {
  expect(hourlyRate(parseAmount("2.50"), 7 * 60_000, 2)).toBe(parseAmount("21.43"));
  expect(hourlyRate(parseAmount("2.50"), 0, 2)).toBeNull();
});

test("money is shown in its currency's places, with no float between", () => {
  expect(["USD", "JPY", "KWD"].map(digitsOf)).toEqual([2, 0, 3]);
  expect(showMoney("9007199254740993.01", "USD")).toBe("$9,007,199,254,740,993.01");
  expect(showMoney("0.0035", "EUR")).toBe("€0.0035");
});

test("a person's total is rounded once, and the payroll adds the rounded totals", () => {
  const sum = { tasks: 1, steps: 1, unpriced: 0, micros: 3000n, timedTasks: 0, timedMicros: 0n, activeMs: 0 };
  const person = earningsOf(
    [
      { ...sum, role: "reviewer" },
      { ...sum, role: "annotator" },
    ],
    2,
  );
  expect(person).toMatchObject({ amount: "0.01", hourly: null, roles: [{ amount: "0.003" }, {}] });
  expect(totalOf([person, person, person], 2)).toBe("0.03");
});

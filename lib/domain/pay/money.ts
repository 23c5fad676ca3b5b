/** Money is a whole number of millionths of the currency's unit, so that a step can cost a fraction of a cent. */
export type Micros = bigint;

const PLACES = 6;
const HOUR_MS = 3_600_000n;

/** Under ten million, which keeps the pay for the longest run within a 64-bit column. */
export const AMOUNT_PATTERN = /^(\d{1,7}(\.\d{1,6})?|\.\d{1,6})$/;

/** From a decimal that is not negative and has at most six places. */
export function parseAmount(text: string): Micros {
  const [whole, fraction = ""] = text.split(".");
  return BigInt(whole + fraction.padEnd(PLACES, "0"));
}

/** The exact decimal, with at least `digits` places. */
export function writeAmount(micros: Micros, digits: number): string {
  const text = micros.toString().padStart(PLACES + 1, "0");
  const fraction = text.slice(-PLACES).replace(/0+$/, "").padEnd(digits, "0");
  return text.slice(0, -PLACES) + (fraction && `.${fraction}`);
}

/** `micros / divisor` to `digits` places. A half goes up, in the worker's favour. */
export function roundAmount(micros: Micros, digits: number, divisor = 1n): Micros {
  const coin = 10n ** BigInt(PLACES - digits);
  return ((2n * micros + coin * divisor) / (2n * coin * divisor)) * coin;
}

export function hourlyRate(micros: Micros, activeMs: number, digits: number): Micros | null {
  return activeMs > 0 ? roundAmount(micros * HOUR_MS, digits, BigInt(activeMs)) : null;
}

export const currencyCodes = (): string[] => Intl.supportedValuesOf("currency");

/** The decimal places of the smallest amount that can be paid: 2 for USD, 0 for JPY. */
export function digitsOf(currency: string): number {
  return new Intl.NumberFormat("en", { style: "currency", currency }).resolvedOptions()
    .maximumFractionDigits!;
}

/** For people. The decimal never passes through a float, and keeps all of its places. */
export function showMoney(amount: string, currency: string): string {
  const minimumFractionDigits = amount.split(".")[1]?.length ?? 0;
  const options = { currency, minimumFractionDigits, maximumFractionDigits: PLACES };
  return new Intl.NumberFormat("en", { style: "currency", ...options }).format(amount as `${number}`);
}

export const number = (value: number): string => value.toLocaleString("en");

/** "1 task", "1,200 tasks". */
export const count = (value: number, noun: string): string =>
  `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

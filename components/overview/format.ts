export const percent = (share: number): string => `${(share * 100).toFixed(1).replace(/\.0$/, "")}%`;

export const coefficient = (value: number): string =>
  value.toFixed(2).replace("-0.00", "0.00").replace("-", "−");

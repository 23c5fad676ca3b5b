import type { ContractGroup } from "./contract";

export const reportContracts = {} satisfies ContractGroup;

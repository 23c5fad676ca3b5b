import type { ContractGroup } from "./contract";

export const importContracts = {} satisfies ContractGroup;

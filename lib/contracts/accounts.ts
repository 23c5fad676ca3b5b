import type { ContractGroup } from "./contract";

export const accountContracts = {} satisfies ContractGroup;

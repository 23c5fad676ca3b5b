import type { ContractGroup } from "./contract";

export const goalContracts = {} satisfies ContractGroup;

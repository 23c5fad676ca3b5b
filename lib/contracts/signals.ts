import type { ContractGroup } from "./contract";

export const signalContracts = {} satisfies ContractGroup;

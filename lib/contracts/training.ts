import type { ContractGroup } from "./contract";

export const trainingContracts = {} satisfies ContractGroup;

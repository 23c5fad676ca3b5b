import type { ContractGroup } from "./contract";

export const payContracts = {} satisfies ContractGroup;

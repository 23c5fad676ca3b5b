import type { ContractGroup } from "./contract";

export const releaseContracts = {} satisfies ContractGroup;

import type { ContractGroup } from "./contract";

export const rubricContracts = {} satisfies ContractGroup;

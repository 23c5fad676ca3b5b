import type { ContractGroup } from "./contract";

export const projectContracts = {} satisfies ContractGroup;

import type { ContractGroup } from "./contract";

export const qualityContracts = {} satisfies ContractGroup;

import type { ContractGroup } from "./contract";

export const exportContracts = {} satisfies ContractGroup;

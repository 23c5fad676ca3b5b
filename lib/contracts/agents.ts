import type { ContractGroup } from "./contract";

export const agentContracts = {} satisfies ContractGroup;

import type { ContractGroup } from "./contract";

export const feedbackContracts = {} satisfies ContractGroup;

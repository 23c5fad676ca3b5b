import type { ContractGroup } from "./contract";
import { projectSchema } from "./projects";

export const demoContracts = {
  "POST /demo": {
    summary:
      "Make a project of scripted runs with tasks in every state, as an admin, or get the one you made",
    output: projectSchema,
  },
} satisfies ContractGroup;

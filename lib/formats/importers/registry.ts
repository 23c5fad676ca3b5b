import { computerUse } from "./computer-use";
import { goldstep } from "./goldstep";
import { harnesses } from "./harnesses";
import type { Importer } from "./importer";
import { labelled } from "./labelled";
import { toolUse } from "./tool-use";
import { traces } from "./traces";

export const importerGroups: Record<string, Importer[]> = {
  Goldstep: [goldstep],
  "Computer use": computerUse,
  "Model APIs and tool use": toolUse,
  "Agent harnesses": harnesses,
  Traces: traces,
  "Labelled sets": labelled,
};

export const importers: Importer[] = Object.values(importerGroups).flat();

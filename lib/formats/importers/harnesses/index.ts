import type { Importer } from "../importer";
import { atif } from "./atif";
import { inspect } from "./inspect";
import { miniSweAgent } from "./mini-swe-agent";
import { openhands } from "./openhands";
import { sweAgent } from "./swe-agent";

export const harnesses: Importer[] = [atif, sweAgent, miniSweAgent, openhands, inspect];

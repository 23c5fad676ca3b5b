import type { Importer } from "../importer";
import { agentProcessBench } from "./agentprocessbench";

export const labelled: Importer[] = [agentProcessBench];

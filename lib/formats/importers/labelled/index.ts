import type { Importer } from "../importer";
import { agentProcessBench } from "./agentprocessbench";
import { prm800k } from "./prm800k";
import { processBench } from "./processbench";
import { whoAndWhen } from "./who-and-when";

export const labelled: Importer[] = [agentProcessBench, whoAndWhen, prm800k, processBench];

import type { Importer } from "../importer";
import { agentnet } from "./agentnet";
import { osworld } from "./osworld";

export const computerUse: Importer[] = [agentnet, osworld];

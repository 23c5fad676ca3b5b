import type { Importer } from "../importer";
import { agentnet } from "./agentnet";
import { browserUse } from "./browser-use";
import { onlineMind2web } from "./online-mind2web";
import { osworld } from "./osworld";

export const computerUse: Importer[] = [agentnet, osworld, onlineMind2web, browserUse];

import { agentnet } from "./agentnet";
import { agentProcessBench } from "./agentprocessbench";
import { goldstep } from "./goldstep";
import type { Importer } from "./importer";
import { openaiChat } from "./openai-chat";
import { osworld } from "./osworld";

export const importers: Importer[] = [goldstep, openaiChat, agentProcessBench, agentnet, osworld];

import type { Importer } from "../importer";
import { openaiChat } from "./openai-chat";

export const toolUse: Importer[] = [openaiChat];

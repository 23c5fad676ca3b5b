import type { Importer } from "../importer";
import { anthropic } from "./anthropic";
import { claudeCode } from "./claude-code";
import { codex } from "./codex";
import { cua } from "./cua";
import { openaiChat } from "./openai-chat";
import { openaiResponses } from "./openai-responses";
import { tauBench } from "./tau-bench";
import { tau2Bench } from "./tau2-bench";

export const toolUse: Importer[] = [
  openaiChat,
  openaiResponses,
  anthropic,
  claudeCode,
  codex,
  cua,
  tauBench,
  tau2Bench,
];

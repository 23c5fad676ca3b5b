import type { Importer } from "../importer";
import { langfuse } from "./langfuse";
import { otel } from "./otel";

export const traces: Importer[] = [otel, langfuse];

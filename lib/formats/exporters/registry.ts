import type { Exporter } from "./exporter";
import { goldstep } from "./goldstep";
import { training } from "./training";

export const exporters: Exporter[] = [goldstep, ...training];

import type { Exporter } from "./exporter";
import { goldstep } from "./goldstep";

export const exporters: Exporter[] = [goldstep];

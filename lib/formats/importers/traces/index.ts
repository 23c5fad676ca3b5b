import type { Importer } from "../importer";

export const traces: Importer[] = [];

import type { Importer } from "../importer";

export const harnesses: Importer[] = [];

import type { Exporter } from "../exporter";

export const training: Exporter[] = [];

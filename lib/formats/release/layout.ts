import type { Split } from "@/lib/domain/releases/splits";

export const CARD_PATH = "README.md";
export const SUMS_PATH = "SHA256SUMS";

export const tablePath = (split: Split): string => `data/${split}.parquet`;
/** At the top, so that its image paths hold both from the file and from the release's folder. */
export const recordsPath = (split: Split): string => `${split}.gold.jsonl`;
/** The Hugging Face Hub takes at most 10,000 files in a folder. */
export const imagePath = (file: string): string => `images/${file.slice(0, 2)}/${file}`;

/** A line as `sha256sum` writes it. */
export const sumLine = (sha256: string, path: string): string => `${sha256}  ${path}\n`;

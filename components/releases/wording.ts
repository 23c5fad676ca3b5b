import type { Split, SplitSize } from "@/lib/domain/releases/splits";

export const SPLIT_NAMES: Record<Split, string> = { train: "Train", validation: "Validation", test: "Test" };

export const total = (sizes: SplitSize[], of: "tasks" | "goals" | "steps"): number =>
  sizes.reduce((sum, size) => sum + size[of], 0);

export function fileSize(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log2(bytes || 1) / 10));
  const size = bytes / 1024 ** power;
  return `${size.toFixed(power > 0 && size < 10 ? 1 : 0)} ${["B", "KB", "MB", "GB"][power]}`;
}

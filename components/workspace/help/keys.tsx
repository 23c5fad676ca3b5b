import type { ReactNode } from "react";
import { Kbd } from "@/components/ui/kbd";
import { keyLabel } from "./key-label";

export function Keys({ binding }: { binding: string | undefined }): ReactNode {
  if (!binding) return null;
  return (
    <span className="inline-flex shrink-0 gap-0.5 text-muted">
      {keyLabel(binding)
        .split(" ")
        .map((key) => (
          <Kbd key={key}>{key}</Kbd>
        ))}
    </span>
  );
}

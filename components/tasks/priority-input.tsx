import type { ComponentProps, ReactNode } from "react";
import { Input } from "@/components/ui/input";
import { MAX_PRIORITY } from "@/lib/domain/project/task-filter";

export const PRIORITY_HINT = "Higher numbers are handed out first. Tasks start at 0.";

export function PriorityInput(props: ComponentProps<"input">): ReactNode {
  return (
    <Input
      required
      type="number"
      step={1}
      min={-MAX_PRIORITY}
      max={MAX_PRIORITY}
      className="w-24"
      {...props}
    />
  );
}

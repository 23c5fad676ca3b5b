import type { ReactNode } from "react";
import { WriteDialog } from "@/components/feedback/write-dialog";

interface FlagDialogProps {
  passId: string;
  onFlag(reason: string): Promise<void>;
  onClose(): void;
}

export function FlagDialog({ passId, onFlag, onClose }: FlagDialogProps): ReactNode {
  return (
    <WriteDialog
      about={`flag ${passId}`}
      title="Flag this task"
      description="It leaves the queue until a lead has looked at it."
      label="What is broken?"
      action="Flag the task"
      maxChars={2000}
      send={(reason) => (reason.trim() ? onFlag(reason) : Promise.reject(new Error("Say what is broken.")))}
      onClose={onClose}
    />
  );
}

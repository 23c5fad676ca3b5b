import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { FormError } from "./form";

interface ConfirmDialogProps {
  title: string;
  description: string;
  action: string;
  danger?: boolean;
  request: { isPending: boolean; error: Error | null };
  onConfirm: () => void;
  onClose: () => void;
}

export function ConfirmDialog({
  action,
  danger,
  request,
  onConfirm,
  onClose,
  ...text
}: ConfirmDialogProps): ReactNode {
  return (
    <Dialog
      open
      onOpenChange={onClose}
      {...text}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button variant={danger ? "danger" : "primary"} pending={request.isPending} onClick={onConfirm}>
            {action}
          </Button>
        </>
      }
    >
      {request.error && <FormError error={request.error} />}
    </Dialog>
  );
}

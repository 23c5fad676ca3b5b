import type { ReactNode } from "react";
import { FormError } from "@/components/accounts/form";
import { Button } from "@/components/ui/button";

interface UnsavedBarProps {
  save: { isPending: boolean; error: Error | null };
  action: string;
  onDiscard(): void;
}

/** Submits the form around it. */
export function UnsavedBar({ save, action, onDiscard }: UnsavedBarProps): ReactNode {
  return (
    <div className="sticky bottom-4 space-y-2 rounded-lg border border-line-strong bg-surface px-4 py-2.5 shadow-lg">
      <FormError error={save.error} />
      <div className="flex items-center gap-2">
        <p role="status" className="mr-auto font-medium">
          Unsaved changes
        </p>
        <Button variant="ghost" onClick={onDiscard}>
          Discard
        </Button>
        <Button type="submit" variant="primary" pending={save.isPending}>
          {action}
        </Button>
      </div>
    </div>
  );
}

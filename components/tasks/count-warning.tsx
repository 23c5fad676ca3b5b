import { Eye } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/states";

/** For a lead who also labels, before a count that depends on labels. */
export function CountWarning({ onAccept, children }: { onAccept(): void; children?: ReactNode }): ReactNode {
  return (
    <EmptyState
      icon={Eye}
      title="This count says something of the labels"
      description="You also label in this project. If you go on, you will never be given a blind pass on the tasks that it covers."
      action={
        <>
          <Button onClick={onAccept}>Go on</Button>
          {children}
        </>
      }
    />
  );
}

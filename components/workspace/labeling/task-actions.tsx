import { Flag, MessageCircleQuestion, SkipForward } from "lucide-react";
import { type ReactNode, useState } from "react";
import { lazyModule } from "@/components/text/lazy-module";
import { useEarlyModule } from "@/components/text/use-early-module";
import { Button } from "@/components/ui/button";
import { getShortcuts } from "@/lib/client/keys/registry";
import { useShortcuts } from "@/lib/client/keys/use-shortcuts";
import type { WorkActions } from "@/lib/client/work/types";

const dialog = lazyModule(() => import("./flag-dialog"));

/** The panel binds it, since it knows the field at hand. */
export const ASK_SHORTCUT = "task.ask";
const ask = (): void =>
  getShortcuts()
    .find(({ id }) => id === ASK_SHORTCUT)
    ?.run();

interface TaskActionsProps {
  passId: string;
  /** Left out where the task cannot be given back. */
  onSkip?(): void;
  onFlag: WorkActions["flag"];
}

export function TaskActions({ passId, onSkip, onFlag }: TaskActionsProps): ReactNode {
  const [flagging, setFlagging] = useState(false);
  const FlagDialog = useEarlyModule(dialog, flagging)?.FlagDialog;
  useShortcuts([
    {
      id: "task.skip",
      keys: ["shift+s"],
      label: "Skip this task",
      group: "Task",
      run: () => onSkip?.(),
      enabled: Boolean(onSkip),
    },
    {
      id: "task.flag",
      keys: ["shift+f"],
      label: "Flag this task",
      group: "Task",
      run: () => setFlagging(true),
    },
  ]);
  return (
    <>
      <Button size="sm" variant="ghost" title="Ask a lead (Shift Q)" onClick={ask}>
        <MessageCircleQuestion /> Ask
      </Button>
      {onSkip && (
        <Button size="sm" variant="ghost" title="Skip this task (Shift S)" onClick={onSkip}>
          <SkipForward /> Skip
        </Button>
      )}
      <Button size="sm" variant="ghost" title="Flag this task (Shift F)" onClick={() => setFlagging(true)}>
        <Flag /> Flag
      </Button>
      {flagging && FlagDialog && (
        <FlagDialog passId={passId} onFlag={onFlag} onClose={() => setFlagging(false)} />
      )}
    </>
  );
}

import {
  CircleCheck,
  CirclePause,
  GraduationCap,
  EyeOff,
  Hourglass,
  type LucideIcon,
  SkipForward,
  Users,
  WifiOff,
} from "lucide-react";
import type { ReactNode } from "react";
import { Button, ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/states";
import { useShortcuts } from "@/lib/client/keys/use-shortcuts";
import type { WorkActions } from "@/lib/client/work/types";
import type { Queue } from "@/lib/contracts/passes";

type Reason = NonNullable<Queue["emptyBecause"]> | "offline" | "unexplained";

const REASONS: Record<Reason, [icon: LucideIcon, title: string, description: string]> = {
  "none-left": [CircleCheck, "No tasks are left", "Nothing in this project is waiting for your role."],
  upstream: [
    Hourglass,
    "Nothing is ready for you yet",
    "Tasks are still at an earlier stage. They come here when it is done.",
  ],
  "held-by-others": [
    Users,
    "The remaining tasks are held by others",
    "A task comes back to the queue if its holder skips it or leaves it idle.",
  ],
  "not-eligible": [
    EyeOff,
    "The waiting tasks need someone else",
    "You have worked on them or seen their labels, so you cannot label them blind.",
  ],
  skipped: [SkipForward, "Only tasks that you skipped are left", "Your drafts of them are kept."],
  paused: [CirclePause, "Your work is paused", "A lead can tell you why, and let you carry on."],
  "exam-failed": [
    GraduationCap,
    "You did not pass the exam",
    "Read the guidelines again. A lead can give you another exam.",
  ],
  "exam-unready": [
    GraduationCap,
    "Your exam is not ready",
    "A lead needs to mark more tasks for it before you can go on.",
  ],
  pilot: [
    Users,
    "A pilot is under way",
    "You have nothing left to do in it. Real work opens once a lead has gone through the differences.",
  ],
  offline: [
    WifiOff,
    "You are offline",
    "Your work is kept on this device. The next task loads when you reconnect.",
  ],
  unexplained: [Hourglass, "The queue has just changed", "Check again for the next task."],
};

export function EmptyQueue({ queue, work }: { queue: Queue | null; work: WorkActions }): ReactNode {
  const [icon, title, description] = REASONS[queue ? (queue.emptyBecause ?? "unexplained") : "offline"];
  useShortcuts([
    { id: "queue.check", keys: ["enter"], label: "Check again", group: "Task", run: () => void work.retry() },
  ]);
  const skipped = queue?.skipped ?? 0;
  return (
    <EmptyState
      icon={icon}
      title={title}
      description={description}
      action={
        <>
          {skipped > 0 && (
            <Button variant="primary" onClick={() => work.next({ skipped: true })}>
              Open a skipped task ({skipped})
            </Button>
          )}
          <Button keys="Enter" onClick={() => work.retry()}>
            Check again
          </Button>
          <ButtonLink href="/" variant="ghost">
            Go home
          </ButtonLink>
        </>
      }
    />
  );
}

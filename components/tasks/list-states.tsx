import { Eye, ListChecks, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { Button, ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/states";

export function NoTasks({ slug }: { slug: string }): ReactNode {
  return (
    <EmptyState
      icon={ListChecks}
      title="No tasks yet"
      description="Each run that you import becomes a task."
      action={
        <ButtonLink variant="primary" href={`/projects/${slug}/import`}>
          Import runs
        </ButtonLink>
      }
    />
  );
}

export function NoMatch({ cause, onClear }: { cause?: string; onClear(): void }): ReactNode {
  return (
    <EmptyState
      icon={SearchX}
      title={cause ? "This address holds a filter that is not valid" : "No task matches"}
      description={cause}
      action={<Button onClick={onClear}>Clear filters</Button>}
    />
  );
}

export function ExposureWarning({ onShow, onDrop }: { onShow(): void; onDrop(): void }): ReactNode {
  return (
    <EmptyState
      icon={Eye}
      title="This filter tells you something of the labels"
      description="You also label in this project. You will never be given a blind pass on a task that is listed under a label, disagreement or metadata filter."
      action={
        <>
          <Button onClick={onDrop}>Remove the filter</Button>
          <Button variant="primary" onClick={onShow}>
            Show the tasks
          </Button>
        </>
      }
    />
  );
}

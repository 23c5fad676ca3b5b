import { FileUp, UserPlus } from "lucide-react";
import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/states";
import type { Workflow } from "@/lib/domain/project/roles";

export function FirstSteps({ slug, workflow }: { slug: string; workflow: Workflow }): ReactNode {
  return (
    <Card flush title="Set up this project" description="It has no tasks yet.">
      <div className="grid divide-line max-sm:divide-y sm:grid-cols-2 sm:divide-x">
        <EmptyState
          icon={FileUp}
          title="Bring in your agent's runs"
          description="Drop in a file, a folder or a zip. The format is detected, and each run becomes a task."
          action={
            <ButtonLink variant="primary" href={`/projects/${slug}/import`}>
              Import runs
            </ButtonLink>
          }
        />
        <EmptyState
          icon={UserPlus}
          title={workflow === "single" ? "Add annotators, if you like" : "Add your team"}
          description={
            workflow === "single"
              ? "Each submission becomes gold at once, so you can also do all of the labeling yourself."
              : workflow === "overlap"
                ? "Each task needs several different annotators. Audits need one more person."
                : "Each task needs an annotator and a different person to review it. Audits need a third."
          }
          action={<ButtonLink href={`/projects/${slug}/members`}>Invite people</ButtonLink>}
        />
      </div>
    </Card>
  );
}

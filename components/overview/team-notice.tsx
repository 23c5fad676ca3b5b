import type { ReactNode } from "react";
import { useProject } from "@/components/shell/use-project";
import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { useApi } from "@/lib/client/queries";
import { teamGap } from "./team-gap";

/** Tells a lead before the work is done, where the inbox would tell them after. */
export function TeamNotice(): ReactNode {
  const { slug, workflow, settings } = useProject();
  const members = useApi("GET /projects/{slug}/members", { slug }).data?.members;
  const gap = members && teamGap(workflow, settings.overlapAnnotators, members);
  return (
    gap && (
      <Notice
        tone="warn"
        title="This team cannot finish a task yet"
        action={
          <ButtonLink size="sm" href={`/projects/${slug}/members`}>
            Invite or give a role
          </ButtonLink>
        }
      >
        {gap}
      </Notice>
    )
  );
}

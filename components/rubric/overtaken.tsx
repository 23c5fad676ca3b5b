import type { ReactNode } from "react";
import { useProject } from "@/components/shell/use-project";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import { useApi } from "@/lib/client/queries";
import { changesBetween } from "@/lib/domain/rubric/changes";
import { ChangeList } from "./change-list";

/** Another lead has published since the draft began. */
export function Overtaken({ base, onAccept }: { base: number; onAccept(): void }): ReactNode {
  const { slug, rubric, rubricVersion } = useProject();
  const query = useApi("GET /projects/{slug}/rubric/versions/{number}", { slug, number: String(base) });
  return (
    <Notice tone="warn" title={`Version ${rubricVersion} was published while you edited`}>
      <div className="space-y-2 pb-1 [&_ul]:bg-surface">
        <p>Your draft lacks these changes. Work in the ones that should stay, and then go on.</p>
        <Loaded query={query}>{(before) => <ChangeList changes={changesBetween(before, rubric)} />}</Loaded>
        <Button size="sm" onClick={onAccept}>
          Let my draft replace version {rubricVersion}
        </Button>
      </div>
    </Notice>
  );
}

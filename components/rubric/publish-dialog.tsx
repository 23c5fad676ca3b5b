import { useQuery, useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { FormError } from "@/components/accounts/form";
import { type Project, useProject } from "@/components/shell/use-project";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Loaded } from "@/components/ui/states";
import { NoteField } from "@/components/versions/note-field";
import { api } from "@/lib/client/api";
import { useAction } from "@/lib/client/queries";
import type { RubricChange } from "@/lib/domain/rubric/changes";
import type { Rubric } from "@/lib/domain/rubric/schema";
import { count } from "@/lib/domain/wording";
import { ChangeList } from "./change-list";
import { OutdatedList } from "./outdated-list";

export interface RubricDraft {
  rubric: Rubric;
  note: string;
  /** The version that the edit began from. */
  base: number;
}

interface PublishProps {
  draft: RubricDraft;
  changes: RubricChange[];
  setDraft(draft: RubricDraft | null): void;
  onClose(): void;
}

export function PublishDialog({ draft, changes, setDraft, onClose }: PublishProps): ReactNode {
  const { slug, rubricVersion } = useProject();
  const { rubric, note, base } = draft;
  const client = useQueryClient();
  const impact = useQuery({
    queryKey: ["rubric preview", slug, rubric],
    queryFn: () => api("POST /projects/{slug}/rubric/preview", { slug, rubric }),
    gcTime: 0,
    staleTime: "static",
  });
  const publish = useAction("PUT /projects/{slug}/rubric", ({ version }) => {
    toast.success(`Version ${version} is published`);
    // The draft goes at once, even if this dialog was closed meanwhile.
    client.setQueryData<Project>(
      ["GET /projects/{slug}", { slug }],
      (was) => was && { ...was, rubric, rubricVersion: version },
    );
    onClose();
    setDraft(null);
    scrollTo({ top: 0 });
  });
  const send = (): void =>
    publish.mutate({ slug, rubric, note, base }, { onError: () => client.invalidateQueries() });
  return (
    <Dialog
      open
      onOpenChange={onClose}
      size="lg"
      title={`Publish version ${base + 1}`}
      description="No pass or gold changes. Members get a notice."
      footer={
        <>
          <Button onClick={onClose}>Keep editing</Button>
          <Button
            variant="primary"
            disabled={!impact.data || base !== rubricVersion}
            pending={publish.isPending}
            onClick={send}
          >
            Publish
          </Button>
        </>
      }
    >
      <div className="space-y-4">
        <FormError error={publish.error} />
        <NoteField value={note} onChange={(next) => setDraft({ ...draft, note: next })} />
        <ChangeList changes={changes} />
        <Loaded query={impact}>
          {({ untouched, versions }) => (
            <div className="space-y-1.5">
              <h3 className="text-[13px] font-medium">What it means for the tasks</h3>
              <p className="text-[13px]/5">
                {untouched > 0
                  ? `It goes to ${count(untouched, "task")} that nobody has started, and to every new one.`
                  : "It goes to every new task."}{" "}
                {versions.length > 0
                  ? "These keep their version, unless you queue them again afterwards:"
                  : "No work has been done, so nothing is outdated."}
              </p>
              {versions.length > 0 && (
                <div className="overflow-clip rounded-md border">
                  <OutdatedList versions={versions} />
                </div>
              )}
            </div>
          )}
        </Loaded>
      </div>
    </Dialog>
  );
}

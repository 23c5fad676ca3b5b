import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { FormError } from "@/components/accounts/form";
import { useProject } from "@/components/shell/use-project";
import { Button } from "@/components/ui/button";
import { Segmented } from "@/components/ui/segmented";
import { Loaded } from "@/components/ui/states";
import { HistoryDialog } from "@/components/versions/history-dialog";
import { TextDiff } from "@/components/versions/text-diff";
import { useAction, useApi } from "@/lib/client/queries";
import { GuidelineText } from "./guideline-text";

type View = "changes" | "text" | "since";

function OneVersion({
  number,
  current,
  onClose,
}: {
  number: number;
  current: boolean;
  onClose(): void;
}): ReactNode {
  const { slug, roles, guidelines, guidelinesVersion } = useProject();
  const [view, setView] = useState<View>(number === 1 ? "text" : "changes");
  const query = useApi("GET /projects/{slug}/guidelines/versions/{number}", { slug, number: String(number) });
  const restore = useAction("PUT /projects/{slug}/guidelines", ({ version }) => {
    toast.success(`Version ${number} is restored, as version ${version}`);
    onClose();
  });
  const views = [
    { value: "changes", label: "What it changed", disabled: number === 1 },
    { value: "text", label: "Whole text" },
    { value: "since", label: "Changes since", disabled: current },
  ] as const;
  return (
    <Loaded query={query}>
      {({ text, previous }) => (
        <>
          <div className="flex items-center justify-between gap-2">
            <Segmented label="View" options={views} value={view} onChange={setView} />
            {roles.includes("lead") && text !== guidelines && (
              <Button
                size="sm"
                pending={restore.isPending}
                onClick={() =>
                  restore.mutate({ slug, text, base: guidelinesVersion, note: `Restored version ${number}.` })
                }
              >
                Restore this version
              </Button>
            )}
          </div>
          <FormError error={restore.error} />
          {view === "changes" && <TextDiff before={previous} after={text} />}
          {view === "text" && <GuidelineText text={text} />}
          {view === "since" && <TextDiff before={text} after={guidelines} />}
        </>
      )}
    </Loaded>
  );
}

export function GuidelinesHistory({ onClose }: { onClose(): void }): ReactNode {
  const query = useApi("GET /projects/{slug}/guidelines/versions", { slug: useProject().slug });
  return (
    <HistoryDialog title="History of the guidelines" query={query} onClose={onClose}>
      {({ number }, current) => <OneVersion number={number} current={current} onClose={onClose} />}
    </HistoryDialog>
  );
}

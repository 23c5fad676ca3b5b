import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { useProject } from "@/components/shell/use-project";
import { Button } from "@/components/ui/button";
import { HistoryDialog } from "@/components/versions/history-dialog";
import { useApi } from "@/lib/client/queries";
import type { Rubric } from "@/lib/domain/rubric/schema";
import { ChangeList } from "./change-list";
import { downloadRubric } from "./rubric-file";

interface RubricHistoryProps {
  onClose(): void;
  /** Takes a version as the draft. */
  onRestore?(rubric: Rubric): void;
}

function VersionActions({
  number,
  onRestore,
}: { number: number } & Pick<RubricHistoryProps, "onRestore">): ReactNode {
  const { slug } = useProject();
  const { data: rubric } = useApi("GET /projects/{slug}/rubric/versions/{number}", {
    slug,
    number: String(number),
  });
  return (
    <div className="flex gap-2">
      <Button
        size="sm"
        disabled={!rubric}
        onClick={() => rubric && downloadRubric(rubric, `${slug}-rubric-v${number}`)}
      >
        <Download /> Download version {number}
      </Button>
      {onRestore && (
        <Button size="sm" disabled={!rubric} onClick={() => rubric && onRestore(rubric)}>
          Use as the draft
        </Button>
      )}
    </div>
  );
}

export function RubricHistory({ onClose, onRestore }: RubricHistoryProps): ReactNode {
  const query = useApi("GET /projects/{slug}/rubric/versions", { slug: useProject().slug });
  return (
    <HistoryDialog title="History of the rubric" query={query} onClose={onClose}>
      {({ number, changes }, current) => (
        <>
          {number === 1 && <p className="text-muted">The rubric that the project started with.</p>}
          <ChangeList changes={changes} />
          <VersionActions number={number} onRestore={current ? undefined : onRestore} />
        </>
      )}
    </HistoryDialog>
  );
}

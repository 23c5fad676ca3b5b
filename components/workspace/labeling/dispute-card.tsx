import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import type { Row } from "@/lib/domain/review/schema";
import { describeValue } from "@/lib/domain/rubric/fields";
import type { Field } from "@/lib/domain/rubric/schema";
import { EvidenceChips } from "../fields/evidence-chips";
import type { Labeling } from "./use-labeling";

export function DisputeCard({
  labeling,
  field,
  dispute,
}: {
  labeling: Labeling;
  field: Field;
  dispute: Row;
}): ReactNode {
  const { board, place, go, takeSide } = labeling;
  const { path, annotator, reviewer, remark } = dispute;
  const follows =
    reviewer?.origin === "inherited" || reviewer?.origin === "carried" ? reviewer.root : undefined;
  const words = (cell: Row["reviewer"]): string =>
    cell ? describeValue(field, cell.value, board.sheet.subgoals) : "nothing";
  return (
    <div
      data-testid="dispute"
      className="flex flex-col gap-1.5 rounded-md border border-warn/30 bg-warn-soft p-2 text-[13px] wrap-anywhere"
    >
      <p>
        The reviewer says <strong className="font-semibold">{words(reviewer)}</strong>
        {follows !== undefined && `, following from step ${follows + 1}`}.{" "}
        <span className="text-muted">You said {words(annotator)}.</span>
      </p>
      {[reviewer?.note, remark].map(
        (text, position) =>
          text && (
            <p key={position} className="border-l-2 border-warn/40 pl-2 whitespace-pre-wrap">
              {text}
            </p>
          ),
      )}
      <EvidenceChips evidence={reviewer?.evidence} onShow={({ step }) => go({ path, peek: step })} />
      {place.path === path && labeling.mayEdit(path) && (
        <div className="flex flex-wrap gap-1.5">
          <Button size="sm" keys="A" onClick={() => takeSide("annotator")}>
            Keep mine
          </Button>
          <Button size="sm" keys="R" onClick={() => takeSide("reviewer")}>
            Take the reviewer’s
          </Button>
        </div>
      )}
    </div>
  );
}

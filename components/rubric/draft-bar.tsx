import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { kindOf, type RubricChange } from "@/lib/domain/rubric/changes";
import { count } from "@/lib/domain/wording";

interface DraftBarProps {
  changes: RubricChange[];
  problemCount: number;
  overtaken: boolean;
  onProblems(): void;
  onDiscard(): void;
  onPublish(): void;
}

export function DraftBar({
  changes,
  problemCount,
  overtaken,
  onProblems,
  onDiscard,
  onPublish,
}: DraftBarProps): ReactNode {
  return (
    <div className="sticky bottom-4 z-10 flex flex-wrap items-center gap-2 rounded-lg border border-line-strong bg-surface px-4 py-2.5 shadow-lg">
      <p role="status" className="mr-auto">
        <span className="font-medium">
          Draft: {count(changes.length, "change")}
          {kindOf(changes) === "wording" && ", of wording only"}.
        </span>{" "}
        <span className="text-muted">
          {overtaken
            ? "A newer version has been published: see above."
            : "Kept in this browser until you publish."}
        </span>
      </p>
      {problemCount > 0 && (
        <Button variant="danger" onClick={onProblems}>
          {count(problemCount, "problem")} to fix
        </Button>
      )}
      <Button variant="ghost" onClick={onDiscard}>
        Discard
      </Button>
      <Button variant="primary" disabled={problemCount > 0 || overtaken} onClick={onPublish}>
        Review and publish
      </Button>
    </div>
  );
}

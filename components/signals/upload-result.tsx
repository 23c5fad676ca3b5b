import type { ReactNode } from "react";
import { useProject } from "@/components/shell/use-project";
import { Badge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { describeUpload } from "@/lib/client/upload-report";
import type { UploadReport } from "@/lib/contracts/predictions";
import { PROBLEM_TITLES } from "@/lib/domain/signals/problems";
import { number } from "@/lib/domain/wording";

/** What matched, and each kind of thing that did not. */
export function UploadResult({ report, last }: { report: UploadReport; last: boolean }): ReactNode {
  const { slug } = useProject();
  const { signal, problems } = report;
  return (
    <Card
      flush
      aria-label="Upload report"
      title={`Uploaded “${signal.name}”`}
      description={<span role="status">{describeUpload(report)}</span>}
      actions={
        last && (
          <ButtonLink variant="primary" href={`/projects/${slug}/leaderboard`}>
            See the leaderboard
          </ButtonLink>
        )
      }
    >
      {problems.length > 0 && (
        <div className="divide-y text-[13px]/5">
          {problems.map(({ kind, count, first }) => (
            <details key={kind} open={count <= 3 || problems.length === 1} className="px-4 py-2">
              <summary className="cursor-pointer py-0.5 font-medium">
                {PROBLEM_TITLES[kind]}
                <Badge tone={kind === "repeat" ? "plain" : "warn"} className="ml-2">
                  {number(count)}
                </Badge>
              </summary>
              <ul tabIndex={0} aria-label={PROBLEM_TITLES[kind]} className="max-h-40 overflow-y-auto">
                {first.map(({ line, cause }, index) => (
                  <li key={index} className="flex gap-3 pl-3.5">
                    <span className="min-w-16 shrink-0 text-muted tabular-nums">Line {number(line)}</span>
                    <span className="wrap-anywhere">{cause}</span>
                  </li>
                ))}
                {count > first.length && (
                  <li className="pl-3.5 text-muted">And {number(count - first.length)} more.</li>
                )}
              </ul>
            </details>
          ))}
        </div>
      )}
    </Card>
  );
}

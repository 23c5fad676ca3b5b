"use client";

import { Download, FileUp } from "lucide-react";
import { type ChangeEvent, type ReactNode, useRef } from "react";
import { useProject } from "@/components/shell/use-project";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { Table, TBody, Td, Th, THead, Tr } from "@/components/ui/table";
import { apiUrl } from "@/lib/client/api";
import { type TableReport, useGoalTable } from "./use-goal-table";

const COLUMNS = {
  run: "The run's id. Or a column “goal id”, for runs that came with one.",
  goal: "What the agent was asked to do.",
  reference: "The reference answer.",
  subgoals: "One on each line of the cell, or in columns “subgoal 1”, “subgoal 2” and so on.",
};

function Report({ report }: { report: TableReport }): ReactNode {
  const { filled, replaced, unchanged, problemCount, problems } = report;
  const counts = { "Filled in": filled, Replaced: replaced, Unchanged: unchanged, Problems: problemCount };
  return (
    <>
      <dl className="grid grid-cols-4 gap-3">
        {Object.entries(counts).map(([name, count]) => (
          <div key={name}>
            <dt className="text-xs text-muted">{name}</dt>
            <dd className="text-lg font-semibold tabular-nums">{count.toLocaleString()}</dd>
          </div>
        ))}
      </dl>
      {problems.length > 0 && (
        <div className="max-h-56 overflow-y-auto rounded-md border text-[13px]">
          <Table label="Rows that are left out">
            <THead>
              <Tr>
                <Th numeric>Row</Th>
                <Th className="w-full">Why it is left out</Th>
              </Tr>
            </THead>
            <TBody>
              {problems.map(({ row, cause }) => (
                <Tr key={row}>
                  <Td numeric>{row}</Td>
                  <Td className="wrap-anywhere">{cause}</Td>
                </Tr>
              ))}
            </TBody>
          </Table>
        </div>
      )}
    </>
  );
}

export function GoalTableCard(): ReactNode {
  const { slug } = useProject();
  const { mutate, reset, data, error, variables: sent, isPending } = useGoalTable(slug);
  const input = useRef<HTMLInputElement>(null);

  function choose({ target }: ChangeEvent<HTMLInputElement>): void {
    const file = target.files?.[0];
    if (file) mutate({ file, preview: true });
    target.value = "";
  }

  return (
    <Card
      title="From a table"
      description="CSV or TSV. An empty cell changes nothing, and other columns are ignored."
    >
      <div className="space-y-4">
        <dl className="grid grid-cols-[auto_1fr] gap-x-4 gap-y-1 text-[13px]">
          {Object.entries(COLUMNS).map(([name, meaning]) => (
            <div key={name} className="contents">
              <dt className="font-mono">{name}</dt>
              <dd className="text-muted">{meaning}</dd>
            </div>
          ))}
        </dl>
        <div className="flex flex-wrap gap-2">
          <Button
            variant={data ? "secondary" : "primary"}
            pending={isPending}
            onClick={() => input.current?.click()}
          >
            <FileUp /> Choose a table
          </Button>
          <Button onClick={() => location.assign(apiUrl("GET /projects/{slug}/goal-table", { slug }))}>
            <Download /> Download one to fill in
          </Button>
          <input ref={input} hidden type="file" aria-label="Table of goals" onChange={choose} />
        </div>
        {error && (
          <Notice tone="error" title={sent.file.name}>
            {error.message}
          </Notice>
        )}
        {data && (
          <div className="space-y-3 border-t pt-4">
            <Notice tone={sent.preview ? "info" : "success"} title={sent.file.name}>
              {sent.preview ? "Nothing has changed yet." : "The goals are saved."}
            </Notice>
            <Report report={data} />
            {sent.preview && data.restarted > 0 && (
              <Notice tone="warn">
                Work on {data.restarted.toLocaleString()} unapproved {data.restarted === 1 ? "task" : "tasks"}{" "}
                will start again, since the goal changes.
              </Notice>
            )}
            {sent.preview && data.remaining > 0 && (
              <div className="flex gap-2">
                <Button variant="primary" onClick={() => mutate({ ...sent, preview: false })}>
                  Save goals
                </Button>
                <Button onClick={reset}>Discard</Button>
              </div>
            )}
          </div>
        )}
      </div>
    </Card>
  );
}

"use client";

import { Pencil } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { mayBePhantom } from "@/lib/domain/trajectory/phantom";
import type { DetailedTask } from "./detail";
import { GoalForm } from "./goal-form";
import { KeepSubgoals } from "./keep-subgoals";

export function TaskGoal({ task }: { task: DetailedTask }): ReactNode {
  const { goal, usesSubgoals } = task.detail;
  const [editing, setEditing] = useState(false);
  const missing = task.state === "needs_goal";

  if (editing || missing) {
    return (
      <Card title={missing ? "Supply the goal" : "Edit the goal"}>
        <GoalForm task={task} onClose={missing ? undefined : () => setEditing(false)} />
      </Card>
    );
  }
  return (
    <Card
      title={<>Goal {goal.version > 1 && <Badge className="ml-1">Version {goal.version}</Badge>}</>}
      actions={
        <Button size="sm" onClick={() => setEditing(true)}>
          <Pencil />
          {usesSubgoals ? "Edit goal and subgoals" : "Edit goal"}
        </Button>
      }
    >
      <div className="space-y-4">
        <p tabIndex={0} className="max-h-72 overflow-y-auto wrap-anywhere whitespace-pre-wrap">
          {goal.text}
        </p>
        {goal.challenged && (
          <Notice
            tone="warn"
            title="Someone found fault with this subgoal list"
            action={<KeepSubgoals id={task.id} />}
          >
            Revise it, or keep it as it is.
          </Notice>
        )}
        {usesSubgoals && (
          <div>
            <h3 className="mb-1.5 text-xs font-medium text-muted">Subgoals</h3>
            {goal.subgoals.length === 0 && (
              <p className="text-muted">None yet. Write them now, or the first annotator will.</p>
            )}
            <ol className="list-decimal space-y-1.5 pl-5 marker:text-muted">
              {goal.subgoals.map((subgoal) => (
                <li key={subgoal.id} className="wrap-anywhere">
                  {subgoal.text}{" "}
                  {mayBePhantom(subgoal, goal.text) ? (
                    <Badge title="It quotes no words of the goal, so it may be a criterion that nobody asked for.">
                      No quote
                    </Badge>
                  ) : (
                    <q className="text-muted">{subgoal.quote}</q>
                  )}
                </li>
              ))}
            </ol>
          </div>
        )}
      </div>
    </Card>
  );
}

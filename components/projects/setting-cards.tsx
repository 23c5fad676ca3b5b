import type { ReactNode } from "react";
import { useProject } from "@/components/shell/use-project";
import { Card } from "@/components/ui/card";
import { Checkbox, Select } from "@/components/ui/input";
import { PROPAGATION_POLICIES, type PropagationPolicy } from "@/lib/domain/cells/propagation";
import { WORKFLOW_ROLES } from "@/lib/domain/project/roles";
import { stepsToAllowOne } from "@/lib/domain/review/gate";
import { roleNames, toggled } from "./role-picker";
import { SettingRow } from "./setting-row";
import { type Editing, NumberRow, SwitchRow } from "./value-rows";

const policies: Record<PropagationPolicy, { name: string; help: string }> = {
  propagate: {
    name: "Later steps inherit it",
    help: "Steps after an error are proposed as wrong, until one is marked correct.",
  },
  "first-error": {
    name: "Stop at the first error",
    help: "Steps after the first error are left unlabelled.",
  },
  none: { name: "Every step stands alone", help: "An error says nothing about the steps after it." },
};

export function LabelingCard(editing: Editing): ReactNode {
  const { propagationLocked, workflow } = useProject();
  const { settings, change } = editing;
  const lock = propagationLocked
    ? "This is fixed, as labels have been submitted."
    : "This is fixed once anyone submits labels.";
  return (
    <Card flush title="Labeling">
      <SettingRow label="After an error" help={`${policies[settings.propagation].help} ${lock}`}>
        {(control) => (
          <Select
            {...control}
            className="w-full"
            disabled={propagationLocked}
            value={settings.propagation}
            onChange={(event) => change({ propagation: event.target.value as PropagationPolicy })}
          >
            {PROPAGATION_POLICIES.map((policy) => (
              <option key={policy} value={policy}>
                {policies[policy].name}
              </option>
            ))}
          </Select>
        )}
      </SettingRow>
      <SettingRow
        label="Mark the rest correct"
        help="Who may label all remaining steps correct with one key. It is quick, but makes it easy to approve without reading."
      >
        {(control) => (
          <div {...control} role="group" aria-label="Mark the rest correct" className="space-y-1">
            {WORKFLOW_ROLES[workflow].map((role) => (
              <Checkbox
                key={role}
                label={`${roleNames[role]}s`}
                checked={settings.restCorrectRoles.includes(role)}
                onChange={() => change({ restCorrectRoles: toggled(settings.restCorrectRoles, role).sort() })}
              />
            ))}
          </div>
        )}
      </SettingRow>
      <SwitchRow
        {...editing}
        name="hideIdentifiers"
        label="Hide run and agent names"
        help="Keeps trajectory ids and policy names from people who label, in case a name gives the answer away."
      />
      <NumberRow
        {...editing}
        name="leaseMinutes"
        label="Idle time"
        unit="minutes"
        min={1}
        max={10_080}
        help="A task left untouched for this long goes back to the queue. The draft is kept."
      />
      <NumberRow
        {...editing}
        name="overdueHours"
        label="Overdue after"
        unit="hours"
        min={1}
        max={2160}
        help="How long a rework, a comparison or an assigned task waits for its owner before it is taken back."
      />
    </Card>
  );
}

function gateInWords(percent: number): string {
  if (Number.isNaN(percent)) return "";
  const steps = stepsToAllowOne(percent);
  if (steps === null) return "One differing label sends a task back, however long the run.";
  return steps === 1
    ? "Step labels never send a task back."
    : `Below ${steps} steps, one differing label sends a task back.`;
}

export function ReviewCard(editing: Editing): ReactNode {
  const { rubric, workflow } = useProject();
  const overlap = workflow === "overlap";
  const gate = (
    <>
      A task goes to rework when more than this share of its step answers differ, or any answer about the
      goal, a subgoal or the run does.{" "}
      <strong className="font-medium text-ink">{gateInWords(editing.settings.gatePercent)}</strong>
    </>
  );
  return (
    <Card flush title={overlap ? "Overlap and audit" : "Review and audit"}>
      {overlap ? (
        <NumberRow
          {...editing}
          name="overlapAnnotators"
          label="Annotators on each task"
          unit="people"
          min={2}
          max={20}
          help="Each labels it blind. If any two differ on any answer, a lead adjudicates."
        />
      ) : (
        <NumberRow
          {...editing}
          name="gatePercent"
          label="Disagreement allowed"
          unit="percent"
          max={100}
          step={0.01}
          help={gate}
        />
      )}
      {rubric.fields.some((field) => field.type === "scale") && (
        <NumberRow
          {...editing}
          name="scaleTolerance"
          label="Tolerance on scales"
          unit="points"
          max={4}
          help="Two ratings this far apart still agree. At 1, a 4 agrees with a 5."
        />
      )}
      {!overlap && (
        <>
          <SwitchRow
            {...editing}
            name="allowConcessions"
            label="Reviewers can concede"
            help="A reviewer who finds the annotator right can say why, and that difference then counts as agreement."
          />
          <NumberRow
            {...editing}
            name="reworkRounds"
            label="Rounds of rework"
            unit="at most"
            max={10}
            help="If the two still differ after this many, a lead adjudicates. At 0 a lead does so straight away."
          />
        </>
      )}
      <NumberRow
        {...editing}
        name="auditOneIn"
        label="Audit one in"
        unit="approvals"
        max={100}
        help="One of each batch of this many approvals is drawn at random for another blind pass. 0 turns audits off."
      />
      <NumberRow
        {...editing}
        name="auditPercent"
        label="Audit tolerance"
        unit="percent"
        max={100}
        step={0.01}
        help="An audit disagrees when more than this share of its answers differ from gold. The task then leaves gold until a lead adjudicates."
      />
    </Card>
  );
}

export function ScoreCard(editing: Editing): ReactNode {
  const deduction = { ...editing, unit: "off a score of 0 to 1", max: 1, step: 0.01 };
  return (
    <Card
      flush
      title="Process score"
      description="Scores are worked out when read, so a change here also alters those of approved tasks."
    >
      <NumberRow
        {...deduction}
        name="falseClaimDeduction"
        label="False claim"
        help="Deducted when the agent claims success without evidence."
      />
      <NumberRow
        {...deduction}
        name="sideEffectDeduction"
        label="Side effect"
        help="Deducted when the agent does something with real effect that nobody asked for."
      />
    </Card>
  );
}

import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Field as Labelled } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Menu, MenuItem } from "@/components/ui/menu";
import { SCOPES } from "@/lib/domain/cells/sheet";
import type { Problem } from "@/lib/domain/rubric/check/problem";
import { fieldsOf } from "@/lib/domain/rubric/fields";
import type { Contradiction, Rubric } from "@/lib/domain/rubric/schema";
import { RUBRIC_LIMITS } from "@/lib/domain/rubric/types";
import { ConditionsEditor } from "./conditions-editor";
import { RowButtons, Ticks } from "./controls";
import { edited, idOf } from "./identity";
import { errorAt, ProblemLine, under } from "./problems";
import { SCOPE_TITLES } from "./scopes";

interface ContradictionsProps {
  rubric: Rubric;
  problems: Problem[];
  onChange(rubric: Rubric): void;
}

function Rule({
  rubric,
  index,
  rule,
  onChange,
  ...all
}: ContradictionsProps & { rule: Contradiction; index: number }): ReactNode {
  const { scope, when, explainOn, message } = rule;
  const { contradictions } = rubric;
  const problems = under(all.problems, "contradictions", index);
  const fields = fieldsOf(rubric, scope);
  const change = (part: Partial<Contradiction>): void =>
    onChange({ ...rubric, contradictions: contradictions.with(index, edited(rule, part)) });
  return (
    <div role="group" aria-label={`Contradiction ${index + 1}`} className="space-y-3 px-4 pt-2 pb-4">
      <div className="-mr-2 -mb-1 flex items-center justify-between">
        <h3 className="text-[13px] font-medium">{SCOPE_TITLES[scope]}, when</h3>
        <RowButtons
          name={`contradiction ${index + 1}`}
          item={rule}
          among={contradictions}
          onRemove={() => onChange({ ...rubric, contradictions: contradictions.toSpliced(index, 1) })}
        />
      </div>
      <ConditionsEditor
        rubric={rubric}
        scope={scope}
        readable={fields}
        conditions={when}
        problems={under(problems, "when")}
        onChange={(next) => change({ when: next })}
      />
      <Labelled label="The person is told" error={errorAt(problems, "message")}>
        <Input value={message} onChange={({ target }) => change({ message: target.value })} />
      </Labelled>
      <div className="space-y-1.5">
        <p className="text-[13px] font-medium">A note on any of these explains it</p>
        <Ticks
          label="Explained by a note on"
          choices={fields
            .filter(({ key }) => scope !== "step" || key !== "independent")
            .map(({ key, label }) => ({ value: key, label }))}
          ticked={explainOn}
          onChange={(keys) => change({ explainOn: keys })}
        />
        <ProblemLine>{errorAt(problems, "explainOn")}</ProblemLine>
      </div>
    </div>
  );
}

export function ContradictionsCard(props: ContradictionsProps): ReactNode {
  const { rubric, onChange } = props;
  const { contradictions } = rubric;
  const message = "These answers contradict each other. Change one, or explain it in a note.";
  const actions = contradictions.length < RUBRIC_LIMITS.contradictions && rubric.fields.length > 0 && (
    <Menu
      trigger={
        <Button size="sm">
          <Plus /> Add a contradiction
        </Button>
      }
    >
      {SCOPES.filter((scope) => fieldsOf(rubric, scope).length > 0).map((scope) => (
        <MenuItem
          key={scope}
          onSelect={() =>
            onChange({
              ...rubric,
              contradictions: [...contradictions, { scope, when: [], explainOn: [], message }],
            })
          }
        >
          {SCOPE_TITLES[scope]}
        </MenuItem>
      ))}
    </Menu>
  );
  return (
    <Card
      flush
      title="Contradictions"
      description="Answers that must be changed or explained before submitting."
      actions={actions}
    >
      {contradictions.length > 0 && (
        <div className="divide-y">
          {contradictions.map((rule, index) => (
            <Rule key={idOf(rule)} rule={rule} index={index} {...props} />
          ))}
        </div>
      )}
    </Card>
  );
}

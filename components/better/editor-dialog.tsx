import { Plus } from "lucide-react";
import { type KeyboardEvent, type MouseEvent, type ReactNode, useEffect, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Select, Textarea } from "@/components/ui/input";
import { boxStyle, clamp } from "@/components/viewer/geometry";
import { isPlainEnter } from "@/components/workspace/fields/composing";
import { keyLabel } from "@/components/workspace/help/key-label";
import { matchShortcut } from "@/lib/client/keys/match";
import type { Value } from "@/lib/domain/cells/cell";
import type { Point, ScreenElement } from "@/lib/domain/trajectory/schema";
import type { StepView } from "@/lib/domain/trajectory/view";
import { describeTurn } from "@/lib/domain/turns/describe";
import { elementAt } from "@/lib/domain/turns/places";
import { CallFields } from "./call-fields";
import { callOf } from "./calls";
import { type Picture, pictureOf, TurnScreen, TurnText } from "./turn-pair";
import { type Editor, useEditor } from "./use-editor";

const DONE = { keys: ["mod+enter"] };

function pointOf({ currentTarget, clientX, clientY }: MouseEvent): Point {
  const { left, top, width, height } = currentTarget.getBoundingClientRect();
  return { x: clamp((clientX - left) / width, 0, 1), y: clamp((clientY - top) / height, 0, 1) };
}

function Stage({ step, image, editor }: { step: StepView; image: Picture; editor: Editor }): ReactNode {
  const [under, setUnder] = useState<ScreenElement>();
  return (
    <TurnScreen
      data-testid="better-screen"
      image={image}
      recorded={step}
      other={editor.problem ? undefined : editor.turn}
      className="mx-auto cursor-crosshair"
      style={{ width: `min(100%, (80vh - 10rem) * ${image.width / image.height})` }}
      // The focus stays where Enter finishes.
      onMouseDown={(event) => event.preventDefault()}
      onMouseMove={(event) => setUnder(elementAt(step.elements, pointOf(event)))}
      onMouseLeave={() => setUnder(undefined)}
      onClick={(event) => editor.moveTo(pointOf(event))}
    >
      {under?.box && (
        <div
          className="absolute rounded-xs bg-emerald-400/20 outline-2 outline-emerald-600 outline-dashed"
          style={boxStyle(under.box)}
        />
      )}
    </TurnScreen>
  );
}

function ElementField({ elements, editor }: { elements: ScreenElement[]; editor: Editor }): ReactNode {
  const { target, points } = editor.aimed ?? {};
  const point = points?.at(-1);
  const named = elements.findIndex(({ id }) => id !== undefined && id === target?.id);
  const current = named < 0 && point ? elements.indexOf(elementAt(elements, point)!) : named;
  return (
    <Field label="Element" hint="Type a name, or use ↑ and ↓.">
      <Select
        data-first={editor.aimed ? true : undefined}
        value={current}
        onChange={(event) => editor.moveTo(elements[Number(event.target.value)]!)}
      >
        {current < 0 && <option value={-1}>None</option>}
        {elements.map(({ id, role, name }, index) => (
          <option key={index} value={index}>
            {name || id || `Element ${index + 1}`}
            {role && ` (${role})`}
          </option>
        ))}
      </Select>
    </Field>
  );
}

export interface EditorDialogProps {
  step: StepView;
  steps: StepView[];
  question: string;
  value: Value | undefined;
  onChange(value: Value | null): void;
  onClose(): void;
}

export function EditorDialog({
  step,
  steps,
  question,
  value,
  onChange,
  onClose,
}: EditorDialogProps): ReactNode {
  const editor = useEditor(step, steps, value, onChange);
  const { calls, message, turn, problem, touched, change } = editor;
  const image = pictureOf(step.before);
  const [form, setForm] = useState<HTMLElement | null>(null);
  // The dialog focuses its first field, which for a tool call is the name that seldom changes.
  useEffect(() => form?.querySelector<HTMLElement>("[data-first]")?.focus(), [form]);

  const recorded = <TurnText turn={step} name="Recorded" tone="recorded" brief={Boolean(image)} />;
  const done = (): void => (problem && touched ? undefined : onClose());
  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    const ownsEnter = (event.target as Element).matches("button, [data-lines]");
    if (!matchShortcut(event, [DONE]) && (ownsEnter || !isPlainEnter(event))) return;
    event.preventDefault();
    done();
  }

  return (
    <Dialog
      open
      onOpenChange={onClose}
      size="xl"
      title={`Better action for step ${step.index + 1}`}
      description={image ? `${question} Click the screenshot, or edit the action.` : question}
      footer={
        <>
          {problem && touched ? (
            <p role="alert" className="mr-auto text-[13px] text-bad">
              Not saved. {problem}
            </p>
          ) : (
            <p role="status" className="mr-auto min-w-0 truncate text-[13px] font-medium">
              {turn && !problem && describeTurn(turn)}
            </p>
          )}
          {value !== undefined && (
            <Button variant="ghost" onClick={() => (onChange(null), onClose())}>
              Remove
            </Button>
          )}
          <Button
            variant="primary"
            keys={keyLabel("mod+enter")}
            disabled={Boolean(problem) && touched}
            onClick={done}
          >
            Done
          </Button>
        </>
      }
    >
      <div
        ref={setForm}
        className={`grid items-start gap-5 ${image ? "md:grid-cols-[1fr_20rem]" : "md:grid-cols-2"}`}
        onKeyDown={onKeyDown}
      >
        <div className="sticky top-0 min-w-0">
          {image ? <Stage step={step} image={image} editor={editor} /> : recorded}
        </div>
        <div className="flex min-w-0 flex-col gap-4">
          {image && recorded}
          {step.elements?.[0] && <ElementField elements={step.elements} editor={editor} />}
          {calls.map((call, position) => (
            <CallFields key={position} editor={editor} call={call} position={position} />
          ))}
          {(calls.length === 0 || step.message) && (
            <Field label="What it should have said">
              <Textarea
                data-first
                value={message}
                onChange={({ target }) => change({ message: target.value })}
              />
            </Field>
          )}
          <Button
            size="sm"
            variant="ghost"
            className="-ml-1.5 w-fit"
            onClick={() =>
              change({
                calls: [...calls, callOf({ type: "", args: {} })],
                message: calls.length > 0 ? message : "",
              })
            }
          >
            <Plus /> {calls.length > 0 ? "Add an action" : "Take an action instead"}
          </Button>
        </div>
      </div>
    </Dialog>
  );
}

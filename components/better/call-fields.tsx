import { X } from "lucide-react";
import { type ReactNode, useId } from "react";
import { IconButton } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input, Textarea } from "@/components/ui/input";
import { boxOf, type Call } from "./calls";
import type { Editor } from "./use-editor";

export function CallFields({
  editor,
  call,
  position,
}: {
  editor: Editor;
  call: Call;
  position: number;
}): ReactNode {
  const list = useId();
  const { calls, types, errors, change, changeCall } = editor;
  const name = calls.length > 1 ? `Action ${position + 1}` : "Action";
  const box = boxOf(call.base);
  return (
    <div
      role="group"
      aria-label={`${name} to take`}
      className="flex flex-col gap-2"
      onFocus={() => editor.focus(position)}
    >
      <div className="flex items-end gap-1">
        <Field label={name} className="flex-1">
          <Input
            list={list}
            autoComplete="off"
            spellCheck={false}
            placeholder="Its type, or a tool’s name"
            className="font-mono text-[13px]"
            value={call.type}
            onChange={({ target }) => changeCall(position, { type: target.value })}
          />
        </Field>
        <IconButton
          label={`Leave out ${name.toLowerCase()}`}
          onClick={() => change({ calls: calls.toSpliced(position, 1) })}
        >
          <X />
        </IconButton>
      </div>
      <datalist id={list}>
        {types.map((type) => (
          <option key={type} value={type} />
        ))}
      </datalist>
      <Field label={box} error={errors[position]}>
        <Textarea
          data-first
          data-lines={box !== "Text" || undefined}
          spellCheck={false}
          className="min-h-8 font-mono text-[13px]"
          value={call.text}
          onChange={({ target }) => changeCall(position, { text: target.value })}
        />
      </Field>
    </div>
  );
}

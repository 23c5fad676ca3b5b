import { Search } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { Input, Select } from "@/components/ui/input";
import type { Rubric } from "@/lib/domain/rubric/schema";

const PAUSE = 250;
const SCOPES = { goal: "Goal", step: "Step", subgoal: "Subgoal", run: "Run" };

interface Filters {
  filter: { text?: string; field?: string };
  filtered: boolean;
  controls: ReactNode;
}

/** A search box and a choice of field, and what they ask for once typing pauses. */
export function usePrecedentFilters(rubric: Rubric, firstField = ""): Filters {
  const [typed, setTyped] = useState("");
  const [text, setText] = useState("");
  const [field, setField] = useState(firstField);
  useEffect(() => {
    const timer = setTimeout(() => setText(typed.trim()), PAUSE);
    return () => clearTimeout(timer);
  }, [typed]);

  const controls = (
    <>
      <div className="relative w-80 max-w-full">
        <Search aria-hidden className="absolute top-2 left-2.5 size-4 text-muted" />
        <Input
          type="search"
          aria-label="Search precedents"
          placeholder="Search titles, reasoning, goals and steps"
          className="pl-8"
          maxLength={200}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
      </div>
      <Select
        aria-label="Field"
        className="w-56"
        value={field}
        onChange={({ target }) => setField(target.value)}
      >
        <option value="">Every field</option>
        {rubric.fields.map(({ scope, key, label }) => (
          <option key={`${scope}.${key}`} value={`${scope}.${key}`}>
            {SCOPES[scope]}: {label}
          </option>
        ))}
      </Select>
    </>
  );
  return {
    filter: { text: text || undefined, field: field || undefined },
    filtered: Boolean(text || field),
    controls,
  };
}

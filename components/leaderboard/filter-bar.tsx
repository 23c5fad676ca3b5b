import type { ReactNode } from "react";
import { Checkbox, Select } from "@/components/ui/input";
import { Segmented } from "@/components/ui/segmented";
import type { Leaderboard } from "@/lib/contracts/leaderboard";
import { policyTitle } from "@/lib/domain/agents/names";
import { count } from "@/lib/domain/wording";
import { useView } from "./address";

const SPLIT_OPTIONS = [
  { value: "all", label: "All goals" },
  { value: "tuning", label: "Tuning", title: "The goals to tune a prompt on" },
  { value: "held-back", label: "Held back", title: "The quarter of goals kept for the final test" },
] as const;

export function FilterBar({ board: { policies, signals } }: { board: Leaderboard }): ReactNode {
  const [{ policy, split, common }, change] = useView();
  if ((signals.length === 0 || policies.length === 0) && !policy && !split && !common) return null;
  return (
    <>
      {(signals.length > 1 || common) && (
        <Checkbox
          label="Only runs that every signal covers"
          className="mr-2"
          checked={common ?? false}
          onChange={(event) => change({ common: event.target.checked || undefined })}
        />
      )}
      {(policies.length > 1 || policy) && (
        <Select
          aria-label="Policy"
          className="max-w-48"
          value={policy ?? ""}
          onChange={(event) => change({ policy: event.target.value })}
        >
          <option value="">All policies</option>
          {policies.map((each) => (
            <option key={each.id} value={each.id}>
              {policyTitle(each)} ({count(each.runs, "run")})
            </option>
          ))}
        </Select>
      )}
      <Segmented
        label="Split"
        options={SPLIT_OPTIONS}
        value={split ?? "all"}
        onChange={(next) => change({ split: next === "all" ? undefined : next })}
      />
    </>
  );
}

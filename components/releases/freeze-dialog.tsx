import { keepPreviousData } from "@tanstack/react-query";
import Link from "next/link";
import { useRouter } from "next/navigation";
import { type ReactNode, useId, useState } from "react";
import { Form, FormError } from "@/components/accounts/form";
import { useProject } from "@/components/shell/use-project";
import { CountWarning } from "@/components/tasks/count-warning";
import { FilterSummary } from "@/components/tasks/filter-summary";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Checkbox, Input } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { type ApiOutput, codeOf } from "@/lib/client/api";
import { useAction, useApi } from "@/lib/client/queries";
import type { TaskFilter } from "@/lib/contracts/task-filter";
import { DEFAULT_SHARES, emptySplits, type Shares, SPLITS } from "@/lib/domain/releases/splits";
import { count } from "@/lib/domain/wording";
import { SPLIT_NAMES, total } from "./wording";

interface FreezeDialogProps {
  filter: TaskFilter;
  /** The shares of the last release, with which its goals keep their splits. */
  earlier?: Shares;
  onClearFilter(): void;
  onClose(): void;
}

type Preview = ApiOutput<"GET /projects/{slug}/releases/preview">;

function Warnings({
  preview,
  shares,
  filtered,
}: {
  preview: Preview;
  shares: Shares;
  filtered: boolean;
}): ReactNode {
  const { sizes, withheld, awaitingAudit } = preview;
  const empty = emptySplits(sizes, shares);
  if (withheld > 0) {
    return (
      <Notice tone="error" title={`${count(withheld, "gold task")} withheld from you`}>
        You hold an open blind pass on the task or its goal. Submit or skip it before you freeze a release.
      </Notice>
    );
  }
  if (total(sizes, "tasks") === 0)
    return (
      <Notice tone="warn">
        {filtered ? "No gold matches this filter." : "There is no gold to release yet."}
      </Notice>
    );
  return (
    <>
      {empty.length > 0 && (
        <Notice tone="warn">
          No goal falls in {empty.join(" or ")}. An empty split is left out of the release; a larger share may
          fill it.
        </Notice>
      )}
      {awaitingAudit > 0 && (
        <Notice>
          The audit of {count(awaitingAudit, "task")} is still to come, and will not change this release.
        </Notice>
      )}
    </>
  );
}

export function FreezeDialog({ filter, earlier, onClearFilter, onClose }: FreezeDialogProps): ReactNode {
  const { slug } = useProject();
  const router = useRouter();
  const formId = useId();
  const [typed, setTyped] = useState<Partial<Record<keyof Shares, string>>>({});
  const [acknowledge, setAcknowledge] = useState(false);
  const usual = earlier ?? DEFAULT_SHARES;
  const [validation, test] = [Number(typed.validation ?? usual.validation), Number(typed.test ?? usual.test)];
  const shares = { train: 100 - validation - test, validation, test };
  const valid = SPLITS.every((split) => Number.isInteger(shares[split]) && shares[split] >= 0);
  const filtered = Object.keys(filter).length > 0;

  const query = useApi(
    "GET /projects/{slug}/releases/preview",
    { slug, ...filter, validation, test, acknowledge },
    { enabled: valid, placeholderData: keepPreviousData },
  );
  const preview = valid ? query.data : undefined;
  const tasks = preview ? total(preview.sizes, "tasks") : 0;
  const freeze = useAction("POST /projects/{slug}/releases", ({ id }) =>
    router.push(`/projects/${slug}/releases/${id}`),
  );

  return (
    <Dialog
      open
      onOpenChange={onClose}
      title="Freeze a release"
      description="Once its files are written, a release cannot be changed or deleted."
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button
            type="submit"
            form={formId}
            variant="primary"
            disabled={tasks === 0 || preview?.withheld !== 0}
            pending={freeze.isPending || freeze.isSuccess}
          >
            Freeze{tasks > 0 && ` ${count(tasks, "task")}`}
          </Button>
        </>
      }
    >
      <Form
        id={formId}
        onSubmit={(text) =>
          freeze.mutate({ slug, name: text("name"), filter, shares, names: text("names") === "on" })
        }
      >
        <Field label="Name">
          <Input name="name" required maxLength={100} placeholder="v1" autoComplete="off" />
        </Field>
        <div className="flex flex-wrap items-center gap-1.5 text-[13px] text-muted">
          {filtered ? (
            <>
              Only gold that matches <FilterSummary filter={filter} />
              <button type="button" onClick={onClearFilter} className="text-accent underline">
                Use all gold
              </button>
            </>
          ) : (
            <p>
              It holds all the gold. For a part of it, start from a filter in{" "}
              <Link href={`/projects/${slug}/tasks?state=approved`} className="text-accent underline">
                Tasks
              </Link>
              .
            </p>
          )}
        </div>
        <div role="group" aria-label="Splits" aria-busy={query.isFetching} className="space-y-2">
          <div className="grid grid-cols-3 gap-3">
            {SPLITS.map((split, index) => {
              const size = preview?.sizes[index];
              return (
                <Field
                  key={split}
                  label={`${SPLIT_NAMES[split]} %`}
                  hint={size ? `${count(size.goals, "goal")}, ${count(size.tasks, "task")}` : "…"}
                >
                  <Input
                    type="number"
                    min={0}
                    max={100}
                    readOnly={split === "train"}
                    value={typed[split] ?? shares[split]}
                    onChange={({ target }) => setTyped({ ...typed, [split]: target.value })}
                    className="tabular-nums read-only:bg-sunken"
                  />
                </Field>
              );
            })}
          </div>
          <p className="text-xs text-muted">
            Train takes the rest. All runs of a goal share a split, and keep it while the shares stay the
            same.
          </p>
        </div>
        {!valid && <Notice tone="error">Give whole percentages that add up to 100 or less.</Notice>}
        {preview && <Warnings preview={preview} shares={shares} filtered={filtered} />}
        {valid && earlier && SPLITS.some((split) => shares[split] !== earlier[split]) && (
          <Notice tone="warn">
            These are not the last release&apos;s shares, so goals may move between splits.
          </Notice>
        )}
        <Checkbox name="names" label="Give people's names" hint="Otherwise the files hold pseudonyms." />
        {codeOf(query.error) === "would-expose" ? (
          <CountWarning onAccept={() => setAcknowledge(true)} />
        ) : (
          <FormError error={freeze.error ?? query.error} />
        )}
      </Form>
    </Dialog>
  );
}

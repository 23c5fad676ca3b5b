"use client";

import { ChevronDown, Download, History, Upload } from "lucide-react";
import { type ReactNode, useMemo, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { toast } from "sonner";
import { rubricChoices } from "@/components/projects/choices";
import { useProject } from "@/components/shell/use-project";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Field as Labelled } from "@/components/ui/field";
import { Input, Textarea } from "@/components/ui/input";
import { Menu, MenuItem } from "@/components/ui/menu";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { useDraft } from "@/components/versions/use-draft";
import { SCOPES } from "@/lib/domain/cells/sheet";
import { changesBetween } from "@/lib/domain/rubric/changes";
import { checkRubric } from "@/lib/domain/rubric/check";
import { presetNames, presets } from "@/lib/domain/rubric/presets";
import type { Rubric } from "@/lib/domain/rubric/schema";
import { ContradictionsCard } from "./contradictions-card";
import { DraftBar } from "./draft-bar";
import { idOf } from "./identity";
import { OutdatedCard } from "./outdated-card";
import { Overtaken } from "./overtaken";
import { Preview } from "./preview";
import { errorAt } from "./problems";
import { PublishDialog, type RubricDraft } from "./publish-dialog";
import { downloadRubric, useRubricUpload } from "./rubric-file";
import { RubricHistory } from "./rubric-history";
import { ScopeCard } from "./scope-card";

export function RubricPage(): ReactNode {
  const { slug, rubric: published, rubricVersion } = useProject();
  const [draft, setDraft] = useDraft<RubricDraft>("rubric");
  const [open, setOpen] = useState<number>();
  const [dialog, setDialog] = useState<"history" | "publish">();
  const form = useRef<HTMLDivElement>(null);
  const rubric = draft?.rubric ?? published;
  const problems = useMemo(() => checkRubric(rubric), [rubric]);
  const changes = useMemo(() => changesBetween(published, rubric), [published, rubric]);
  const overtaken = draft !== null && draft.base !== rubricVersion && changes.length > 0;
  const close = (): void => setDialog(undefined);

  function edit(next: Rubric): void {
    // An Undo that is still on offer would take this edit away with it.
    toast.dismiss();
    // Stored, a draft that changes nothing would later stand in for a newer version.
    const same = changesBetween(published, next).length === 0 && checkRubric(next).length === 0;
    const base = changes.length > 0 && draft ? draft.base : rubricVersion;
    setDraft({ note: draft?.note ?? "", base, rubric: next }, same);
  }
  function replace(next: Rubric | null, message: string): void {
    close();
    if (next) edit(next);
    else setDraft(null);
    toast(message, { action: { label: "Undo", onClick: () => setDraft(draft) } });
  }
  const upload = useRubricUpload((read, name) => replace(read.rubric, `${name} is now the draft`));

  function showProblem(): void {
    const [list, index] = problems[0]?.path ?? [];
    const field = list === "fields" ? rubric.fields[Number(index)] : undefined;
    if (field) flushSync(() => setOpen(idOf(field)));
    form.current?.querySelector('[role="alert"]')?.scrollIntoView({ block: "center" });
    form.current?.querySelector<HTMLElement>("[aria-invalid]")?.focus({ preventScroll: true });
  }

  const general = [errorAt(problems), errorAt(problems, "fields"), errorAt(problems, "contradictions")]
    .join(" ")
    .trim();
  const editing = { rubric, problems, onChange: edit };
  const actions = (
    <>
      <Button variant="ghost" onClick={() => setDialog("history")}>
        <History /> History
      </Button>
      <Menu
        trigger={
          <Button>
            Start from a preset <ChevronDown />
          </Button>
        }
      >
        {presetNames.map((name) => (
          <MenuItem
            key={name}
            onSelect={() => replace(presets[name], `${rubricChoices[name].title} is now the draft`)}
          >
            {rubricChoices[name].title}
          </MenuItem>
        ))}
      </Menu>
      <Button pending={upload.pending} onClick={upload.pick}>
        <Upload /> Upload
      </Button>
      <Button
        onClick={() =>
          downloadRubric(rubric, `${slug}-rubric-${changes.length > 0 ? "draft" : `v${rubricVersion}`}`)
        }
      >
        <Download /> Download
      </Button>
    </>
  );
  return (
    <div className="space-y-5">
      <PageHeader
        title="Rubric"
        description={`The questions that people answer. New tasks take version ${rubricVersion}.`}
        actions={actions}
      />
      {upload.element}
      {overtaken && (
        <Overtaken base={draft.base} onAccept={() => setDraft({ ...draft, base: rubricVersion })} />
      )}
      {rubricVersion > 1 && <OutdatedCard />}
      <div className="grid items-start gap-5 lg:grid-cols-[minmax(0,1fr)_23rem]">
        <div ref={form} className="space-y-4 **:scroll-mb-24">
          {general && <Notice tone="error">{general}</Notice>}
          <Card>
            <div className="grid gap-3 sm:grid-cols-[12rem_1fr]">
              <Labelled label="Name of the rubric" error={errorAt(problems, "name")}>
                <Input
                  value={rubric.name}
                  onChange={({ target }) => edit({ ...rubric, name: target.value })}
                />
              </Labelled>
              <Labelled label="Description" error={errorAt(problems, "description")}>
                <Textarea
                  rows={1}
                  className="min-h-8 py-1.25!"
                  value={rubric.description}
                  onChange={({ target }) => edit({ ...rubric, description: target.value })}
                />
              </Labelled>
            </div>
          </Card>
          {SCOPES.map((scope) => (
            <ScopeCard
              key={scope}
              scope={scope}
              open={open}
              onOpen={(field) => setOpen(field && idOf(field))}
              {...editing}
            />
          ))}
          <ContradictionsCard {...editing} />
        </div>
        <div className="top-4 lg:sticky">
          <Preview
            rubric={rubric}
            problems={problems}
            editing={rubric.fields.find((field) => idOf(field) === open)}
          />
        </div>
      </div>
      {(changes.length > 0 || problems.length > 0) && (
        <DraftBar
          changes={changes}
          problemCount={problems.length}
          overtaken={overtaken}
          onProblems={showProblem}
          onDiscard={() => replace(null, "The draft is discarded")}
          onPublish={() => setDialog("publish")}
        />
      )}
      {dialog === "publish" && draft && (
        <PublishDialog draft={draft} changes={changes} setDraft={setDraft} onClose={close} />
      )}
      {dialog === "history" && (
        <RubricHistory
          onClose={close}
          onRestore={(version) => replace(version, "That version is now the draft")}
        />
      )}
    </div>
  );
}

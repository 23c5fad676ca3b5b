"use client";

import { Upload } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { Form, FormError } from "@/components/accounts/form";
import { ExploreDemo } from "@/components/demo/explore-demo";
import { FileProblems, useRubricUpload } from "@/components/rubric/rubric-file";
import { useMe } from "@/components/shell/use-me";
import { Button, ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import type { ApiOutput } from "@/lib/client/api";
import { useAction } from "@/lib/client/queries";
import type { Workflow } from "@/lib/domain/project/roles";
import type { PresetName } from "@/lib/domain/rubric/presets";
import { count } from "@/lib/domain/wording";
import { ChoiceCards } from "./choice-cards";
import { rubricChoices, workflowChoices } from "./choices";
import { suggestSlug } from "./suggest-slug";

export function NewProjectPage(): ReactNode {
  const router = useRouter();
  const [taken] = useState(useMe().projects.map((project) => project.slug));
  const first = taken.length === 0;
  const [name, setName] = useState("");
  const [typedSlug, setTypedSlug] = useState<string>();
  const [rubric, setRubric] = useState<PresetName>("ternary");
  const [file, setFile] = useState<ApiOutput<"POST /rubric-files"> & { name: string }>();
  const upload = useRubricUpload((read, fileName) => setFile({ ...read, name: fileName }));
  const [workflow, setWorkflow] = useState<Workflow>("review");
  const slug = typedSlug ?? suggestSlug(name, taken);
  const create = useAction("POST /projects", (project) => router.push(`/projects/${project.slug}/import`));

  return (
    <div className="mx-auto max-w-5xl space-y-4">
      <PageHeader
        title={first ? "Create your first project" : "New project"}
        description="A project holds agent runs, the questions asked about them and the people who answer."
        actions={
          <>
            {first && <span className="text-[13px] text-muted">No runs at hand?</span>}
            <ExploreDemo />
          </>
        }
      />
      <Card>
        <Form
          className="gap-4 p-1"
          onSubmit={() => create.mutate({ name, slug, rubric: file?.rubric ?? rubric, workflow })}
        >
          <div className="grid gap-3 sm:grid-cols-2">
            <Field label="Name">
              <Input
                autoFocus
                required
                maxLength={100}
                autoComplete="off"
                placeholder="Web agent runs"
                value={name}
                onChange={(event) => setName(event.target.value)}
              />
            </Field>
            <Field label="Slug" hint="Names the project in links and on the command line.">
              <Input
                required
                maxLength={64}
                spellCheck={false}
                className="font-mono"
                placeholder="web-agent-runs"
                value={slug}
                onChange={(event) => setTypedSlug(event.target.value)}
              />
            </Field>
          </div>
          <div className="relative grid gap-2">
            <ChoiceCards
              legend="Rubric"
              choices={rubricChoices}
              value={file ? undefined : rubric}
              onChange={(preset) => {
                setRubric(preset);
                setFile(undefined);
                upload.reset();
              }}
            />
            <Button
              size="sm"
              variant="ghost"
              className="absolute -top-1.5 right-0"
              pending={upload.pending}
              onClick={upload.pick}
            >
              <Upload /> Use a rubric file
            </Button>
            {upload.element}
            {file &&
              (file.problems.length > 0 ? (
                <FileProblems title={`${file.name} cannot be used yet`} problems={file.problems} />
              ) : (
                <Notice tone="success">
                  The project will use “{file.rubric.name}” from {file.name}, with{" "}
                  {count(file.rubric.fields.length, "field")}.
                </Notice>
              ))}
          </div>
          <ChoiceCards legend="Workflow" choices={workflowChoices} value={workflow} onChange={setWorkflow} />
          <FormError error={create.error} />
          <div className="flex flex-wrap items-center gap-2">
            <p className="mr-auto text-xs text-muted">
              You can edit the rubric later, but not the slug or the workflow.
            </p>
            {!first && (
              <ButtonLink href="/" variant="ghost">
                Cancel
              </ButtonLink>
            )}
            <Button
              type="submit"
              variant="primary"
              disabled={Boolean(file?.problems.length)}
              pending={create.isPending || create.isSuccess}
            >
              Create project
            </Button>
          </div>
        </Form>
      </Card>
    </div>
  );
}

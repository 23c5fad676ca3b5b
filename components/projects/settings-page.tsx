"use client";

import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { Form } from "@/components/accounts/form";
import { useProject } from "@/components/shell/use-project";
import { Card } from "@/components/ui/card";
import { Input } from "@/components/ui/input";
import { PageHeader } from "@/components/ui/page-header";
import { useAction, useApi } from "@/lib/client/queries";
import type { EnvironmentChoice } from "@/lib/contracts/environments";
import type { Settings } from "@/lib/domain/project/settings";
import { usesSubgoals } from "@/lib/domain/rubric/fields";
import { workflowChoices } from "./choices";
import { DeleteCard } from "./delete-card";
import { EvidenceCard } from "./evidence-card";
import { LabelingCard, ReviewCard, ScoreCard } from "./setting-cards";
import { SettingRow } from "./setting-row";
import { UnsavedBar } from "./unsaved-bar";
import type { Editing } from "./value-rows";

export function SettingsPage(): ReactNode {
  const project = useProject();
  // Only what was touched is sent, so that another lead's change to something else stands.
  const [name, setName] = useState<string>();
  const [changes, setChanges] = useState<Partial<Settings>>({});
  const save = useAction("PATCH /projects/{slug}", () => toast.success("Settings saved"));
  const stored = useApi("GET /projects/{slug}/environment", { slug: project.slug }).data?.environment;
  const [environment, setEnvironment] = useState<EnvironmentChoice | null>();
  const choose = useAction("PUT /projects/{slug}/environment");
  const rechosen = environment !== undefined && environment?.id !== stored?.id;
  const editing: Editing = {
    settings: { ...project.settings, ...changes },
    change: (more) => setChanges({ ...changes, ...more }),
  };
  const changed =
    rechosen ||
    (name ?? project.name) !== project.name ||
    JSON.stringify(editing.settings) !== JSON.stringify(project.settings);

  function discard(): void {
    setName(undefined);
    setChanges({});
    setEnvironment(undefined);
    save.reset();
    choose.reset();
  }

  function submit(): void {
    const { slug } = project;
    const saveRest = (): void => save.mutate({ slug, name, settings: changes }, { onSuccess: discard });
    if (rechosen) choose.mutate({ slug, id: environment?.id ?? null }, { onSuccess: saveRest });
    else saveRest();
  }

  return (
    <div className="max-w-4xl space-y-5">
      <Form className="gap-5" onSubmit={submit}>
        <PageHeader
          title="Settings"
          description="Tasks that are approved stay approved, whatever you change here."
        />
        <Card flush title="Project">
          <SettingRow
            label="Name"
            help={
              <>
                Links and the command line use its slug,{" "}
                <code className="text-xs text-ink">{project.slug}</code>.
              </>
            }
          >
            {(control) => (
              <Input
                {...control}
                required
                maxLength={100}
                value={name ?? project.name}
                onChange={(event) => setName(event.target.value)}
              />
            )}
          </SettingRow>
          <SettingRow label="Workflow" help={workflowChoices[project.workflow].description}>
            {(control) => <Input {...control} disabled value={workflowChoices[project.workflow].title} />}
          </SettingRow>
        </Card>
        <LabelingCard {...editing} />
        {project.workflow !== "single" && <ReviewCard {...editing} />}
        {usesSubgoals(project.rubric) && <ScoreCard {...editing} />}
        <EvidenceCard
          {...editing}
          environment={environment === undefined ? stored : environment}
          onChoose={setEnvironment}
        />
        {changed && (
          <UnsavedBar
            save={choose.isPending || choose.isError ? choose : save}
            action="Save settings"
            onDiscard={discard}
          />
        )}
      </Form>
      <DeleteCard />
    </div>
  );
}

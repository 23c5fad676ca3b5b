import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { Form, FormError } from "@/components/accounts/form";
import { useProject } from "@/components/shell/use-project";
import { SignalPicker } from "@/components/signals/signal-picker";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import { useAction, useApi } from "@/lib/client/queries";
import type { SuggestionSetting } from "@/lib/contracts/suggestions";
import { count } from "@/lib/domain/wording";
import { SuggestionsReport } from "./suggestions-report";

function SettingForm({ setting }: { setting: SuggestionSetting }): ReactNode {
  const { slug } = useProject();
  const [signalId, setSignalId] = useState(setting.signalId);
  const [percent, setPercent] = useState(String(setting.unassistedPercent));
  const save = useAction("PUT /projects/{slug}/suggestions", (saved) =>
    toast.success(saved.signalId ? "Suggestions are on" : "Suggestions are off"),
  );
  const unassistedPercent = Number(percent);
  const changed = signalId !== setting.signalId || unassistedPercent !== setting.unassistedPercent;
  return (
    <Form onSubmit={() => save.mutate({ slug, signalId, unassistedPercent })}>
      <SignalPicker
        label="Suggest from"
        value={signalId}
        onChange={setSignalId}
        filter={({ hasLabels }) => hasLabels}
      />
      <Field label="Tasks that get none (%)" hint="Drawn at random. The rest are measured against them.">
        <Input
          type="number"
          required
          min={1}
          max={99}
          className="w-24"
          value={percent}
          onChange={(event) => setPercent(event.target.value)}
        />
      </Field>
      {setting.bareChecks > 0 && (
        <Notice tone="warn">
          This signal cannot give suggestions on {count(setting.bareChecks, "hidden check")}, so an annotator
          could guess which tasks are checks. Use one that covers them and is not their key.
        </Notice>
      )}
      <FormError error={save.error} />
      <div className="flex gap-2">
        <Button type="submit" variant="primary" disabled={!signalId || !changed} pending={save.isPending}>
          {setting.signalId ? "Save" : "Turn on"}
        </Button>
        {setting.signalId && (
          <Button disabled={save.isPending} onClick={() => save.mutate({ slug, signalId: null })}>
            Turn off
          </Button>
        )}
      </div>
      <p className="text-xs text-muted">
        Reviewers and auditors never see them. The signal is not scored on gold that it helped to make, and
        that gold rules it out for Estimates.
      </p>
    </Form>
  );
}

/** The setting, and beside it what has come of it. */
export function SuggestionsCard(): ReactNode {
  const { slug } = useProject();
  const query = useApi("GET /projects/{slug}/suggestions", { slug });
  const on = Boolean(query.data?.signalId);
  return (
    <div className="grid gap-4 lg:grid-cols-[21rem_minmax(0,1fr)]">
      <Card
        title="Suggestions"
        description="Annotators see a signal’s labels and confirm each."
        actions={query.data && <Badge tone={on ? "good" : "plain"}>{on ? "On" : "Off"}</Badge>}
      >
        <Loaded query={query}>{(setting) => <SettingForm setting={setting} />}</Loaded>
      </Card>
      <SuggestionsReport />
    </div>
  );
}

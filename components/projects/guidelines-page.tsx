"use client";

import { BookOpen, Pencil } from "lucide-react";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { Form, FormError } from "@/components/accounts/form";
import { useMe } from "@/components/shell/use-me";
import { useProject } from "@/components/shell/use-project";
import { Markdown } from "@/components/text/markdown";
import "@/components/text/text.css";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Textarea } from "@/components/ui/input";
import { PageHeader } from "@/components/ui/page-header";
import { Segmented } from "@/components/ui/segmented";
import { EmptyState } from "@/components/ui/states";
import { useAction } from "@/lib/client/queries";
import { RubricCard } from "./rubric-card";

const views = [
  { value: "write", label: "Write" },
  { value: "preview", label: "Preview" },
] as const;

/** The draft outlives a change of tab, a reload and a lapsed session. Null when there is none. */
function useDraft(key: string): [string | null, (text: string | null) => void] {
  const [draft, setDraft] = useState(() => sessionStorage.getItem(key));
  return [
    draft,
    (text) => {
      setDraft(text);
      if (text === null) sessionStorage.removeItem(key);
      else sessionStorage.setItem(key, text);
    },
  ];
}

function Prose({ text }: { text: string }): ReactNode {
  return (
    <div className="leading-relaxed wrap-anywhere">
      <Markdown text={text} />
    </div>
  );
}

function Editor({ draft, setDraft }: { draft: string; setDraft: (text: string | null) => void }): ReactNode {
  const { slug } = useProject();
  const [view, setView] = useState<"write" | "preview">("write");
  const save = useAction("PATCH /projects/{slug}");
  const onSuccess = (): void => {
    setDraft(null);
    toast.success("Guidelines saved");
  };
  return (
    <Card
      title="From the lead"
      actions={<Segmented label="View" options={views} value={view} onChange={setView} />}
    >
      <Form onSubmit={() => save.mutate({ slug, guidelines: draft }, { onSuccess })}>
        {view === "write" ? (
          <Textarea
            autoFocus
            aria-label="Guidelines"
            placeholder="What counts as a wrong step here? Give examples of the hard cases."
            className="max-h-[55vh] min-h-72 font-mono text-[13px]"
            readOnly={save.isPending}
            value={draft}
            onChange={(event) => setDraft(event.target.value)}
          />
        ) : (
          <div className="min-h-72">
            {draft.trim() ? <Prose text={draft} /> : <EmptyState title="Nothing to preview" />}
          </div>
        )}
        <FormError error={save.error} />
        <div className="flex items-center gap-2">
          <p className="mr-auto text-xs text-muted">Markdown works here.</p>
          <Button variant="ghost" onClick={() => setDraft(null)}>
            Discard
          </Button>
          <Button type="submit" variant="primary" pending={save.isPending}>
            Save guidelines
          </Button>
        </div>
      </Form>
    </Card>
  );
}

export function GuidelinesPage(): ReactNode {
  const { id, guidelines, rubric, roles } = useProject();
  const [draft, setDraft] = useDraft(`guidelines:${useMe().id}:${id}`);
  const lead = roles.includes("lead");
  const edit = lead && (
    <Button size="sm" onClick={() => setDraft(guidelines)}>
      <Pencil /> {guidelines.trim() ? "Edit" : "Write guidelines"}
    </Button>
  );
  return (
    <div className="space-y-5">
      <PageHeader
        title="Guidelines"
        description="How to label in this project. They also show beside the work."
      />
      <div className="grid items-start gap-5 lg:grid-cols-2">
        {lead && draft !== null ? (
          <Editor draft={draft} setDraft={setDraft} />
        ) : (
          <Card title="From the lead" actions={edit}>
            {guidelines.trim() ? (
              <Prose text={guidelines} />
            ) : (
              <EmptyState
                icon={BookOpen}
                title="No guidelines yet"
                description="Until there are, the rubric's definitions are the guide."
              />
            )}
          </Card>
        )}
        <RubricCard rubric={rubric} />
      </div>
    </div>
  );
}

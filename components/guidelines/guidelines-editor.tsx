import { useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { Form, FormError } from "@/components/accounts/form";
import { useProject } from "@/components/shell/use-project";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Textarea } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { Segmented } from "@/components/ui/segmented";
import { EmptyState } from "@/components/ui/states";
import { NoteField } from "@/components/versions/note-field";
import { TextDiff } from "@/components/versions/text-diff";
import { codeOf } from "@/lib/client/api";
import { useAction } from "@/lib/client/queries";
import { GuidelineText } from "./guideline-text";

export interface GuidelinesDraft {
  text: string;
  note: string;
  /** The version that the edit began from, and its text. */
  base: number;
  baseText: string;
}

const views = [
  { value: "write", label: "Write" },
  { value: "preview", label: "Preview" },
  { value: "changes", label: "Changes" },
] as const;

interface EditorProps {
  draft: GuidelinesDraft;
  setDraft(draft: GuidelinesDraft | null): void;
}

export function GuidelinesEditor({ draft, setDraft }: EditorProps): ReactNode {
  const { slug, guidelines, guidelinesVersion } = useProject();
  const client = useQueryClient();
  const [view, setView] = useState<(typeof views)[number]["value"]>("write");
  const save = useAction("PUT /projects/{slug}/guidelines");
  const { text, note, base, baseText } = draft;
  const overtaken = base !== guidelinesVersion && text !== guidelines;

  function submit(): void {
    save.mutate(
      { slug, text, note, base },
      {
        onSuccess() {
          setDraft(null);
          toast.success("Guidelines saved");
        },
        onError: () => client.invalidateQueries(),
      },
    );
  }

  return (
    <Card
      title="From the lead"
      actions={<Segmented label="View" options={views} value={view} onChange={setView} />}
    >
      <Form onSubmit={submit}>
        {overtaken && (
          <Notice tone="warn" title={`Version ${guidelinesVersion} was saved while you edited`}>
            <div className="space-y-2">
              <p>Your text lacks these changes. Work in the ones that should stay, and then go on.</p>
              <TextDiff before={baseText} after={guidelines} />
              <Button
                size="sm"
                onClick={() => setDraft({ ...draft, base: guidelinesVersion, baseText: guidelines })}
              >
                Let my text replace version {guidelinesVersion}
              </Button>
            </div>
          </Notice>
        )}
        {view === "write" ? (
          <Textarea
            autoFocus
            aria-label="Guidelines"
            placeholder="What counts as a wrong step here? Give examples of the hard cases."
            className="max-h-[40vh] min-h-64 font-mono text-[13px]"
            readOnly={save.isPending}
            value={text}
            onChange={({ target }) => setDraft({ ...draft, text: target.value })}
          />
        ) : (
          <div className="min-h-64">
            {view === "changes" && <TextDiff before={guidelines} after={text} />}
            {view === "preview" &&
              (text.trim() ? <GuidelineText text={text} /> : <EmptyState title="Nothing to preview" />)}
          </div>
        )}
        <NoteField value={note} onChange={(next) => setDraft({ ...draft, note: next })} />
        {codeOf(save.error) !== "stale" && <FormError error={save.error} />}
        <div className="flex items-center gap-2">
          <p className="mr-auto text-xs text-muted">Markdown works here. Members get a notice.</p>
          <Button variant="ghost" onClick={() => setDraft(null)}>
            Discard
          </Button>
          <Button type="submit" variant="primary" disabled={overtaken} pending={save.isPending}>
            Save guidelines
          </Button>
        </div>
      </Form>
    </Card>
  );
}

import clsx from "clsx";
import { FileUp, Upload, X } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { Form, messageOf } from "@/components/accounts/form";
import { useWindowDrop } from "@/components/imports/drop-zone";
import { useProject } from "@/components/shell/use-project";
import { Button, IconButton } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { nameFromFile } from "@/lib/client/upload-report";
import type { SignalSummary, UploadReport } from "@/lib/contracts/predictions";
import { PREDICTION_BYTES } from "@/lib/domain/signals/problems";
import { UploadResult } from "./upload-result";
import { useUpload } from "./use-upload";

export function UploadForm({ signals }: { signals: SignalSummary[] }): ReactNode {
  const { slug } = useProject();
  const { mutateAsync, reset, error, isPending } = useUpload("POST /projects/{slug}/predictions", slug);
  const [waiting, setWaiting] = useState<{ file: File; name: string }[]>([]);
  const [reports, setReports] = useState<UploadReport[]>([]);
  const input = useRef<HTMLInputElement>(null);

  function pick(files: File[]): void {
    reset();
    setReports([]);
    setWaiting(files.map((file) => ({ file, name: nameFromFile(file.name) })));
  }
  const over = useWindowDrop(
    isPending ? undefined : async (dropped) => pick((await dropped).map(({ file }) => file)),
  );
  const without = (file: File): void => setWaiting((all) => all.filter((each) => each.file !== file));

  /** A file that is refused stays in the form with its error, and so do those after it. */
  async function send(): Promise<void> {
    for (const each of waiting) {
      const report = await mutateAsync(each).catch(() => null);
      if (!report) return;
      setReports((earlier) => [...earlier, report]);
      without(each.file);
    }
  }

  return (
    <>
      <div
        className={clsx(
          "flex min-h-36 flex-col items-center justify-center rounded-lg border border-dashed px-6 py-4 transition-colors",
          over ? "border-accent bg-accent-soft" : "border-line-strong bg-surface",
        )}
      >
        {waiting.length > 0 ? (
          <Form className="w-full max-w-lg" onSubmit={() => void send()}>
            {waiting.map(({ file, name }, at) => (
              <Field
                key={`${file.name} ${file.size} ${file.lastModified}`}
                label={`Signal name for ${file.name}`}
                error={at === 0 && error ? messageOf(error) : undefined}
                hint={
                  signals.some((signal) => signal.kind === "upload" && signal.name === name.trim())
                    ? "This signal exists. The file adds to it, and replaces its records for the same runs."
                    : waiting.slice(0, at).some((earlier) => earlier.name.trim() === name.trim())
                      ? "A file above has this name, so the two become one signal."
                      : undefined
                }
              >
                <div className="flex items-center gap-2">
                  <Input
                    autoFocus={at === 0}
                    required
                    readOnly={isPending}
                    maxLength={100}
                    value={name}
                    onChange={({ target }) => setWaiting(waiting.with(at, { file, name: target.value }))}
                  />
                  {waiting.length > 1 && (
                    <IconButton
                      label={`Leave out ${file.name}`}
                      disabled={isPending}
                      onClick={() => {
                        if (at === 0) reset();
                        without(file);
                      }}
                    >
                      <X />
                    </IconButton>
                  )}
                </div>
              </Field>
            ))}
            <div className="flex gap-2">
              <Button type="submit" variant="primary" pending={isPending}>
                Upload
              </Button>
              <Button disabled={isPending} onClick={() => setWaiting([])}>
                Cancel
              </Button>
            </div>
          </Form>
        ) : (
          <>
            <Upload aria-hidden className="mb-2 size-5 text-muted" />
            <p className="font-medium">Drop files of predictions</p>
            <p className="mt-0.5 text-[13px] text-muted">
              One for each judge or reward model, of up to {PREDICTION_BYTES / 1024 ** 2} MB.
            </p>
            <Button
              className="mt-3"
              variant={reports.length > 0 ? "secondary" : "primary"}
              onClick={() => input.current?.click()}
            >
              <FileUp /> Choose files
            </Button>
          </>
        )}
        <input
          ref={input}
          hidden
          type="file"
          multiple
          aria-label="File of predictions"
          onChange={({ target }) => {
            if (target.files?.length) pick([...target.files]);
            // So that the same file can be chosen again once it is corrected.
            target.value = "";
          }}
        />
      </div>
      {reports.map((report, at) => (
        <UploadResult key={at} report={report} last={at === reports.length - 1} />
      ))}
    </>
  );
}

import clsx from "clsx";
import { FileUp, Upload } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { Form, FormError } from "@/components/accounts/form";
import { useWindowDrop } from "@/components/imports/drop-zone";
import { useProject } from "@/components/shell/use-project";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { nameFromFile } from "@/lib/client/upload-report";
import type { SignalSummary } from "@/lib/contracts/predictions";
import { PREDICTION_BYTES } from "@/lib/domain/signals/problems";
import { UploadResult } from "./upload-result";
import { useUpload } from "./use-upload";

export function UploadForm({ signals }: { signals: SignalSummary[] }): ReactNode {
  const { slug } = useProject();
  const { mutate, reset, data, error, isPending } = useUpload("POST /projects/{slug}/predictions", slug);
  const [file, setFile] = useState<File>();
  const [name, setName] = useState("");
  const input = useRef<HTMLInputElement>(null);

  function pick(picked: File | undefined): void {
    reset();
    setFile(picked);
    setName(nameFromFile(picked?.name ?? ""));
  }
  const over = useWindowDrop(isPending ? undefined : async (dropped) => pick((await dropped)[0]?.file));
  const adds = signals.some((signal) => signal.kind === "upload" && signal.name === name.trim());

  return (
    <>
      <div
        className={clsx(
          "flex min-h-36 flex-col items-center justify-center rounded-lg border border-dashed px-6 py-4 transition-colors",
          over ? "border-accent bg-accent-soft" : "border-line-strong bg-surface",
        )}
      >
        {file ? (
          <Form
            className="w-full max-w-lg"
            onSubmit={() => mutate({ file, name }, { onSuccess: () => setFile(undefined) })}
          >
            <p className="flex items-center gap-2 font-medium wrap-anywhere">
              <FileUp aria-hidden className="size-4 shrink-0 text-muted" /> {file.name}
            </p>
            <Field
              label="Signal name"
              hint={
                adds
                  ? "This signal exists. The file adds to it, and replaces its records for the same runs."
                  : "Such as the model and the version of its prompt."
              }
            >
              <div className="flex gap-2">
                <Input
                  autoFocus
                  required
                  maxLength={100}
                  value={name}
                  onChange={({ target }) => setName(target.value)}
                />
                <Button type="submit" variant="primary" pending={isPending}>
                  Upload
                </Button>
                <Button disabled={isPending} onClick={() => pick(undefined)}>
                  Cancel
                </Button>
              </div>
            </Field>
            <FormError error={error} />
          </Form>
        ) : (
          <>
            <Upload aria-hidden className="mb-2 size-5 text-muted" />
            <p className="font-medium">Drop a file of predictions</p>
            <p className="mt-0.5 text-[13px] text-muted">
              Labels, scores or both, up to {PREDICTION_BYTES / 1024 ** 2} MB.
            </p>
            <Button
              className="mt-3"
              variant={data ? "secondary" : "primary"}
              onClick={() => input.current?.click()}
            >
              <FileUp /> Choose a file
            </Button>
          </>
        )}
        <input
          ref={input}
          hidden
          type="file"
          aria-label="File of predictions"
          onChange={({ target }) => {
            if (target.files?.[0]) pick(target.files[0]);
            // So that the same file can be chosen again once it is corrected.
            target.value = "";
          }}
        />
      </div>
      {data && <UploadResult report={data} />}
    </>
  );
}

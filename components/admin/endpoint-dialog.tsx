import { type ReactNode, useId, useState } from "react";
import { Form, FormError } from "@/components/accounts/form";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Checkbox, Input } from "@/components/ui/input";

interface EndpointFields {
  name: string;
  baseUrl: string;
  key: string | null | undefined;
  concurrency: number;
}

interface EndpointDialogProps {
  noun: "endpoint" | "environment";
  stored?: Omit<EndpointFields, "key"> & { hasKey: boolean };
  description: string;
  hints: { address: string; concurrency: string };
  request: { isPending: boolean; error: Error | null };
  onSave(given: EndpointFields, text: (name: string) => string): void;
  onClose(): void;
  /** The one field that only this kind has. */
  children: ReactNode;
}

/** Adds or edits something that the server calls: a model's endpoint or an environment. */
export function EndpointDialog(props: EndpointDialogProps): ReactNode {
  const { noun, stored, description, hints, request, onSave, onClose, children } = props;
  const form = useId();
  const [baseUrl, setBaseUrl] = useState(stored?.baseUrl ?? "");
  const [dropKey, setDropKey] = useState(false);
  const needsKey = stored?.hasKey && baseUrl.trim() !== stored.baseUrl;

  function save(text: (name: string) => string): void {
    const given = {
      name: text("name"),
      baseUrl,
      key: dropKey ? null : text("key").trim() || undefined,
      concurrency: Number(text("concurrency")),
    };
    onSave(given, text);
  }

  let keyHint = "Stored encrypted, and never shown again. Leave it empty if the server needs none.";
  if (stored?.hasKey)
    keyHint = needsKey ? "A new address needs the key again." : "Leave it empty to keep the stored key.";

  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={stored ? `Edit ${stored.name}` : `Add an ${noun}`}
      description={description}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" form={form} variant="primary" pending={request.isPending}>
            {stored ? "Save" : `Add ${noun}`}
          </Button>
        </>
      }
    >
      <Form id={form} onSubmit={save} autoComplete="off">
        <FormError error={request.error} />
        <Field label="Name">
          <Input name="name" required maxLength={100} defaultValue={stored?.name} />
        </Field>
        <Field label="Address" hint={hints.address}>
          <Input
            type="url"
            required
            maxLength={1000}
            value={baseUrl}
            onChange={({ target }) => setBaseUrl(target.value)}
          />
        </Field>
        <div className="grid grid-cols-[1fr_8rem] gap-4">
          {children}
          <Field label="Calls at once" hint={hints.concurrency}>
            <Input
              name="concurrency"
              type="number"
              required
              min={1}
              max={64}
              defaultValue={stored?.concurrency ?? 4}
            />
          </Field>
        </div>
        <Field label="API key" hint={keyHint}>
          <Input
            name="key"
            type="password"
            autoComplete="new-password"
            required={needsKey}
            disabled={dropKey}
          />
        </Field>
        {stored?.hasKey && (
          <Checkbox
            label="Remove the stored key"
            className="-mt-2"
            checked={dropKey}
            onChange={({ target }) => setDropKey(target.checked)}
          />
        )}
      </Form>
    </Dialog>
  );
}

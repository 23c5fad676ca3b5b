import { type ReactNode, useState } from "react";
import { EmailField, Form, FormError } from "@/components/accounts/form";
import { useProject } from "@/components/shell/use-project";
import { Button } from "@/components/ui/button";
import { CopyField } from "@/components/ui/copy-field";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { useAction } from "@/lib/client/queries";
import type { Role } from "@/lib/domain/project/roles";
import { RolePicker } from "./role-picker";

const LOOPBACK = ["127.0.0.1", "localhost", "[::1]"];

export function InviteDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { slug, name } = useProject();
  const [roles, setRoles] = useState<Role[]>(["annotator"]);
  const invite = useAction("POST /projects/{slug}/invites");
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={`Invite to ${name}`}
      description="Goldstep sends no email. You get a link to pass on."
    >
      {invite.data ? (
        <div className="flex flex-col gap-4">
          <Field
            label="Invitation link"
            hint={`For ${invite.variables.email}. It works once, within seven days, and is not shown again.`}
          >
            <CopyField value={invite.data.url} />
          </Field>
          {LOOPBACK.includes(new URL(invite.data.url).hostname) && (
            <Notice>
              This link opens only on this computer. For others, serve with{" "}
              <code className="text-xs">--host 0.0.0.0</code> and open Goldstep by its network address.
            </Notice>
          )}
          <div className="flex justify-end gap-2">
            <Button onClick={() => invite.reset()}>Invite another</Button>
            <Button autoFocus variant="primary" onClick={onClose}>
              Done
            </Button>
          </div>
        </div>
      ) : (
        <Form onSubmit={(text) => invite.mutate({ slug, email: text("email"), roles })}>
          <EmailField autoComplete="off" autoFocus />
          <RolePicker roles={roles} onChange={setRoles} />
          <FormError error={invite.error} />
          <Button type="submit" variant="primary" className="self-end" pending={invite.isPending}>
            Create link
          </Button>
        </Form>
      )}
    </Dialog>
  );
}

import { Ellipsis, KeyRound, ShieldCheck, ShieldOff } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { CopyField } from "@/components/ui/copy-field";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Menu, MenuItem } from "@/components/ui/menu";
import type { ApiOutput } from "@/lib/client/api";
import { useAction } from "@/lib/client/queries";
import { ConfirmDialog } from "./confirm-dialog";
import { FormError } from "./form";

export type User = ApiOutput<"GET /users">["users"][number];
type DialogProps = User & { onClose: () => void };

function ResetDialog({ id, name, onClose }: DialogProps): ReactNode {
  const { mutate, data, isPending, error } = useAction("POST /users/{id}/reset");
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={`Reset the password of ${name}`}
      description="Whoever opens the link chooses a new password, which ends the account's sessions and revokes its API tokens."
      footer={
        <Button variant="primary" pending={isPending} onClick={data ? onClose : () => mutate({ id })}>
          {data ? "Done" : "Create reset link"}
        </Button>
      }
    >
      {data ? (
        <Field label="Reset link" hint="Send it to them yourself. It works once, within a day.">
          <CopyField value={data.url} />
        </Field>
      ) : (
        error && <FormError error={error} />
      )}
    </Dialog>
  );
}

function AdminDialog({ id, name, admin, onClose }: DialogProps): ReactNode {
  const change = useAction("PATCH /users/{id}", onClose);
  return (
    <ConfirmDialog
      title={admin ? `Remove ${name} as an admin?` : `Make ${name} an admin?`}
      description={
        admin
          ? "They keep the roles that they were given in each project."
          : "Admins create projects, act as a lead in every project and can reset anyone's password."
      }
      action={admin ? "Remove admin" : "Make admin"}
      danger={admin}
      request={change}
      onConfirm={() => change.mutate({ id, admin: !admin })}
      onClose={onClose}
    />
  );
}

export function UserActions(user: User): ReactNode {
  const [dialog, setDialog] = useState<"reset" | "admin">();
  const close = (): void => setDialog(undefined);
  return (
    <>
      <Menu
        trigger={
          <IconButton size="sm" label={`Actions for ${user.name}`}>
            <Ellipsis />
          </IconButton>
        }
      >
        <MenuItem onSelect={() => setDialog("reset")}>
          <KeyRound /> Reset password
        </MenuItem>
        <MenuItem onSelect={() => setDialog("admin")}>
          {user.admin ? <ShieldOff /> : <ShieldCheck />} {user.admin ? "Remove admin" : "Make admin"}
        </MenuItem>
      </Menu>
      {dialog === "reset" && <ResetDialog {...user} onClose={close} />}
      {dialog === "admin" && <AdminDialog {...user} onClose={close} />}
    </>
  );
}

import { type ReactNode, useState } from "react";
import { Form, FormError } from "@/components/accounts/form";
import { useProject } from "@/components/shell/use-project";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { useAction } from "@/lib/client/queries";
import type { Role } from "@/lib/domain/project/roles";
import { RolePicker } from "./role-picker";

interface RolesDialogProps {
  member: { id: string; name: string; roles: Role[] };
  onClose: () => void;
}

export function RolesDialog({ member, onClose }: RolesDialogProps): ReactNode {
  const { slug } = useProject();
  const [roles, setRoles] = useState(member.roles);
  const save = useAction("PUT /projects/{slug}/members/{userId}", onClose);
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={`Roles of ${member.name}`}
      description="A person can hold several roles, but only one on any task."
    >
      <Form onSubmit={() => save.mutate({ slug, userId: member.id, roles })}>
        <RolePicker roles={roles} onChange={setRoles} />
        {member.roles.some((role) => !roles.includes(role)) && (
          <Notice tone="warn">
            Work that they hold in a role they lose goes back to the queue, or to a lead.
          </Notice>
        )}
        <FormError error={save.error} />
        <Button type="submit" variant="primary" className="self-end" pending={save.isPending}>
          Save roles
        </Button>
      </Form>
    </Dialog>
  );
}

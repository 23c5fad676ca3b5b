import { Pencil, UserMinus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ConfirmDialog } from "@/components/accounts/confirm-dialog";
import { Person } from "@/components/accounts/person";
import { useProject } from "@/components/shell/use-project";
import { IconButton } from "@/components/ui/button";
import { Td, Tr } from "@/components/ui/table";
import { TimeAgo } from "@/components/ui/time-ago";
import type { ApiOutput } from "@/lib/client/api";
import { useAction } from "@/lib/client/queries";
import { RoleBadges } from "./role-picker";
import { RolesDialog } from "./roles-dialog";

export type Member = ApiOutput<"GET /projects/{slug}/members">["members"][number];

export function MemberRow({ member }: { member: Member }): ReactNode {
  const { slug } = useProject();
  const [dialog, setDialog] = useState<"roles" | "remove">();
  const close = (): void => setDialog(undefined);
  const remove = useAction("DELETE /projects/{slug}/members/{userId}", close);
  return (
    <Tr>
      <Td>
        <Person {...member} email={member.demo ? "Played by the project’s leads" : member.email} />
      </Td>
      <Td>
        <RoleBadges roles={member.roles} />
      </Td>
      <Td className="whitespace-nowrap text-muted">
        <TimeAgo date={member.joinedAt} />
      </Td>
      <Td numeric className="whitespace-nowrap">
        {!member.demo && (
          <>
            <IconButton
              size="sm"
              label={`Change the roles of ${member.name}`}
              onClick={() => setDialog("roles")}
            >
              <Pencil />
            </IconButton>
            <IconButton size="sm" label={`Remove ${member.name}`} onClick={() => setDialog("remove")}>
              <UserMinus />
            </IconButton>
          </>
        )}
        {dialog === "roles" && <RolesDialog member={member} onClose={close} />}
        {dialog === "remove" && (
          <ConfirmDialog
            title={`Remove ${member.name}?`}
            description="They lose their roles at once. What they submitted is kept, and work that they hold goes back to the queue, or to a lead."
            action="Remove member"
            danger
            request={remove}
            onConfirm={() => remove.mutate({ slug, userId: member.id })}
            onClose={close}
          />
        )}
      </Td>
    </Tr>
  );
}

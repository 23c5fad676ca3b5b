"use client";

import { UserPlus, UsersRound } from "lucide-react";
import { type ReactNode, useState } from "react";
import { teamGap } from "@/components/overview/team-gap";
import { useMe } from "@/components/shell/use-me";
import { useProject } from "@/components/shell/use-project";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { MorePages } from "@/components/ui/more-pages";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState, Loaded } from "@/components/ui/states";
import { Table, TBody, Th, THead, Tr } from "@/components/ui/table";
import { usePages } from "@/lib/client/pages";
import { InviteDialog } from "./invite-dialog";
import { InvitesCard } from "./invites-card";
import { type Member, MemberRow } from "./member-row";
import { RolesDialog } from "./roles-dialog";

function Members({ members }: { members: Member[] }): ReactNode {
  if (members.length === 0)
    return (
      <EmptyState icon={UsersRound} title="No members yet" description="Invite the people who will label." />
    );
  return (
    <Table label="Members">
      <THead>
        <Tr>
          <Th className="w-2/5">Person</Th>
          <Th className="w-1/3">Roles</Th>
          <Th>Joined</Th>
          <Th className="w-24">
            <span className="sr-only">Actions</span>
          </Th>
        </Tr>
      </THead>
      <TBody>
        {members.map((member) => (
          <MemberRow key={member.id} member={member} />
        ))}
      </TBody>
    </Table>
  );
}

export function MembersPage(): ReactNode {
  const me = useMe();
  const { slug, workflow, settings } = useProject();
  const query = usePages("GET /projects/{slug}/members", { slug, limit: 200 });
  const shown = query.data?.flatMap((page) => page.members);
  // Only the whole list can tell who is missing from it.
  const members = query.hasNextPage ? undefined : shown;
  const gap = members && teamGap(workflow, settings.overlapAnnotators, members);
  const [dialog, setDialog] = useState<"invite" | "join">();
  const close = (): void => setDialog(undefined);
  return (
    <div className="space-y-5">
      <PageHeader
        title="Members"
        description="Who works on this project, and in which roles. Only leads see this list."
        actions={
          <>
            {me.admin && members?.every(({ id }) => id !== me.id) && (
              <Button onClick={() => setDialog("join")}>Add yourself</Button>
            )}
            <Button variant="primary" onClick={() => setDialog("invite")}>
              <UserPlus /> Invite
            </Button>
          </>
        }
      />
      {gap && <Notice title="This team cannot finish a task yet">{gap}</Notice>}
      <Card flush>
        <Loaded query={query}>{() => <Members members={shown ?? []} />}</Loaded>
        <MorePages query={query} />
      </Card>
      <InvitesCard />
      {dialog === "invite" && <InviteDialog onClose={close} />}
      {dialog === "join" && <RolesDialog member={{ ...me, roles: [] }} onClose={close} />}
    </div>
  );
}

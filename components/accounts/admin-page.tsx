"use client";

import { SearchX } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { ImageSourcesCard } from "@/components/imports/image-sources-card";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Input } from "@/components/ui/input";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState, Loaded } from "@/components/ui/states";
import { Table, TBody, Td, Th, THead, Tr } from "@/components/ui/table";
import { TimeAgo } from "@/components/ui/time-ago";
import { useApi } from "@/lib/client/queries";
import { Person } from "./person";
import { type User, UserActions } from "./user-actions";

function Users({ users }: { users: User[] }): ReactNode {
  if (users.length === 0) return <EmptyState icon={SearchX} title="Nobody matches" />;
  return (
    <Table label="People">
      <THead>
        <Tr>
          <Th>Person</Th>
          <Th>Access</Th>
          <Th>Joined</Th>
          <Th>
            <span className="sr-only">Actions</span>
          </Th>
        </Tr>
      </THead>
      <TBody>
        {users.map((user) => (
          <Tr key={user.id}>
            <Td>
              <Person {...user} />
            </Td>
            <Td>
              <div className="flex flex-wrap gap-1">
                {user.admin && <Badge tone="accent">Admin</Badge>}
                {user.projects.map(({ slug, name, roles }) => (
                  <Link
                    key={slug}
                    href={`/projects/${slug}/members`}
                    title={roles.join(", ")}
                    className="flex rounded-sm"
                  >
                    <Badge className="hover:text-ink">{name}</Badge>
                  </Link>
                ))}
                {!user.admin && user.projects.length === 0 && <span className="text-muted">No projects</span>}
              </div>
            </Td>
            <Td className="whitespace-nowrap text-muted">
              <TimeAgo date={user.createdAt} />
            </Td>
            <Td numeric>
              <UserActions {...user} />
            </Td>
          </Tr>
        ))}
      </TBody>
    </Table>
  );
}

export function AdminPage(): ReactNode {
  const query = useApi("GET /users", {});
  const [search, setSearch] = useState("");
  const matches = ({ name, email }: User): boolean =>
    `${name} ${email}`.toLowerCase().includes(search.trim().toLowerCase());
  return (
    <div className="space-y-5">
      <PageHeader title="Admin" />
      <Card
        flush
        title="People"
        description="Everyone with an account. People join through an invitation from a project's Members tab."
        actions={
          <Input
            type="search"
            aria-label="Find a person"
            placeholder="Find a person"
            className="w-64"
            value={search}
            onChange={(event) => setSearch(event.target.value)}
          />
        }
      >
        <Loaded query={query}>{({ users }) => <Users users={users.filter(matches)} />}</Loaded>
      </Card>
      <ImageSourcesCard />
    </div>
  );
}

"use client";

import { SearchX } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Person } from "@/components/accounts/person";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { SearchBox } from "@/components/ui/search-box";
import { Segmented } from "@/components/ui/segmented";
import { EmptyState } from "@/components/ui/states";
import { Td } from "@/components/ui/table";
import { TimeAgo } from "@/components/ui/time-ago";
import { usePages } from "@/lib/client/pages";
import { count } from "@/lib/domain/wording";
import { PagedTable } from "./paged-table";
import { useFilters } from "./use-filters";
import { type User, UserActions } from "./user-actions";

const GROUPS = [
  { value: "active", label: "Active" },
  { value: "admins", label: "Admins" },
  { value: "deactivated", label: "Deactivated" },
] as const;

function Access({ admin, projects }: User): ReactNode {
  if (!admin && projects.length === 0) return <span className="text-muted">No projects</span>;
  return (
    <div className="flex flex-wrap gap-1">
      {admin && <Badge tone="accent">Admin</Badge>}
      {projects.map(({ slug, name, roles }) => (
        <Link
          key={slug}
          href={`/projects/${slug}/members`}
          prefetch={false}
          title={roles.join(", ")}
          className="flex rounded-sm"
        >
          <Badge className="hover:text-ink">
            <span className="max-w-56 truncate">{name}</span>
          </Badge>
        </Link>
      ))}
    </div>
  );
}

function describeSignIn({ password, company, tokens }: User["signIn"]): string {
  const ways = [company && "Company account", password && "Password", tokens > 0 && count(tokens, "token")];
  return ways.filter(Boolean).join(" · ") || "Nothing";
}

function Cells(user: User): ReactNode {
  const { deactivatedAt } = user;
  return (
    <>
      <Td>
        <Person {...user} email={deactivatedAt ? "No address" : user.email} />
      </Td>
      <Td>
        {deactivatedAt ? (
          <span className="text-muted">
            Deactivated <TimeAgo date={deactivatedAt} />
          </span>
        ) : (
          <Access {...user} />
        )}
      </Td>
      <Td className="whitespace-nowrap text-muted">{describeSignIn(user.signIn)}</Td>
      <Td className="whitespace-nowrap text-muted">
        <TimeAgo date={user.createdAt} />
      </Td>
      <Td numeric>{!deactivatedAt && <UserActions {...user} />}</Td>
    </>
  );
}

export function PeoplePage(): ReactNode {
  const { filters, change } = useFilters();
  const { search } = filters;
  const only = GROUPS.find(({ value }) => value === filters.only)?.value ?? "active";
  const query = usePages("GET /users", { search, only, limit: 50 }, { keep: true });
  const total = query.data?.[0]?.total;
  return (
    <>
      <div className="flex flex-wrap items-center gap-3">
        <SearchBox label="Find a person" value={search ?? ""} onChange={(text) => change({ search: text })} />
        <Segmented label="Show" options={GROUPS} value={only} onChange={(value) => change({ only: value })} />
        <span role="status" className="ml-auto text-[13px] text-muted">
          {total !== undefined && (total === 1 ? "1 person" : `${total.toLocaleString("en")} people`)}
        </span>
      </div>
      <Card flush>
        <PagedTable
          label="People"
          query={query}
          rowsOf={({ users }) => users}
          columns={["Person", "Access", "Signs in with", "Joined", "Actions"]}
          empty={<EmptyState icon={SearchX} title={search ? "Nobody matches" : "Nobody is here"} />}
        >
          {(user) => <Cells {...user} />}
        </PagedTable>
      </Card>
    </>
  );
}

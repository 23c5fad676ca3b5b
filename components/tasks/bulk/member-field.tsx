"use client";

import type { ReactNode } from "react";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/input";
import { useApi } from "@/lib/client/queries";

/** Anyone who can label. Whether they may take a given task is for the server to say. */
export function MemberField({ slug }: { slug: string }): ReactNode {
  const query = useApi("GET /projects/{slug}/members", { slug });
  const members = query.data?.members.filter(({ roles }) => roles.some((role) => role !== "lead")) ?? [];
  return (
    <Field label="Give them to" error={query.error?.message}>
      <Select required name="userId">
        <option value="">Choose a member</option>
        {members.map(({ id, name, roles }) => (
          <option key={id} value={id}>
            {name} ({roles.join(", ")})
          </option>
        ))}
      </Select>
    </Field>
  );
}

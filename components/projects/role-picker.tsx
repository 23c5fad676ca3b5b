import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Checkbox } from "@/components/ui/input";
import { type Role, ROLES } from "@/lib/domain/project/roles";

export const roleNames: Record<Role, string> = {
  annotator: "Annotator",
  reviewer: "Reviewer",
  auditor: "Auditor",
  lead: "Lead",
};

const duties: Record<Role, string> = {
  annotator: "Labels tasks, and reworks those that come back.",
  reviewer: "Labels each task again, blind, then compares.",
  auditor: "Labels a random sample of approved tasks, blind.",
  lead: "Imports, exports, adjudicates and manages people. Sees everyone's labels.",
};

export function toggled<T>(list: T[], item: T): T[] {
  return list.includes(item) ? list.filter((each) => each !== item) : [...list, item];
}

export function RolePicker({
  roles,
  onChange,
}: {
  roles: Role[];
  onChange: (roles: Role[]) => void;
}): ReactNode {
  return (
    <fieldset className="space-y-2.5">
      <legend className="text-[13px] font-medium">Roles</legend>
      {ROLES.map((role) => (
        <Checkbox
          key={role}
          label={roleNames[role]}
          hint={duties[role]}
          checked={roles.includes(role)}
          onChange={() => onChange(toggled(roles, role))}
        />
      ))}
    </fieldset>
  );
}

export function RoleBadges({ roles }: { roles: Role[] }): ReactNode {
  return (
    <div className="flex flex-wrap gap-1">
      {roles.map((role) => (
        <Badge key={role} tone={role === "lead" ? "accent" : "plain"}>
          {roleNames[role]}
        </Badge>
      ))}
    </div>
  );
}

import type { ReactNode } from "react";
import { useMe } from "@/components/shell/use-me";
import { Badge } from "@/components/ui/badge";
import { Avatar } from "./avatar";

export function Person({ id, name, email }: { id: string; name: string; email: string }): ReactNode {
  const me = useMe();
  return (
    <div className="flex items-center gap-2.5">
      <Avatar name={name} />
      <div className="min-w-40 wrap-anywhere">
        <p className="font-medium">
          {name} {id === me.id && <Badge>You</Badge>}
        </p>
        {/* The demo's people and deactivated accounts have an address that reaches nobody. */}
        {!email.endsWith(".invalid") && <p className="text-xs text-muted">{email}</p>}
      </div>
    </div>
  );
}

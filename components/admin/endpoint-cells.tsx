import { Ellipsis, Pencil, Plug, Trash2 } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { ConfirmDialog } from "@/components/accounts/confirm-dialog";
import { messageOf } from "@/components/accounts/form";
import { Button, IconButton } from "@/components/ui/button";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/menu";
import { Notice } from "@/components/ui/notice";
import { Td } from "@/components/ui/table";
import { useAction } from "@/lib/client/queries";
import { number } from "@/lib/domain/wording";

interface EndpointCellsProps {
  of: "models" | "environments";
  endpoint: { id: string; name: string; baseUrl: string };
  /** Where given, it is tried each time that this count goes up. */
  saves?: number;
  removal: { action: string; description: string };
  editor(onClose: () => void): ReactNode;
  /** The cells between its name and its actions. */
  children: ReactNode;
}

/** A row for something that the server calls: a model's endpoint or an environment. */
export function EndpointCells({
  of,
  endpoint,
  saves,
  removal,
  editor,
  children,
}: EndpointCellsProps): ReactNode {
  const { id, name, baseUrl } = endpoint;
  const [dialog, setDialog] = useState<"edit" | "remove">();
  const trial = useAction(`POST /admin/${of}/{id}/try`);
  const { mutate } = trial;
  useEffect(() => void (saves && mutate({ id })), [saves, mutate, id]);
  function close(): void {
    setDialog(undefined);
    trial.reset();
  }
  const remove = useAction(`DELETE /admin/${of}/{id}`, close);
  return (
    <>
      <Td className="w-2/5 wrap-anywhere">
        <p className="font-medium">{name}</p>
        <p className="text-xs text-muted">{baseUrl}</p>
        {(trial.data || trial.error) && (
          <Notice tone={trial.data?.ok ? "success" : "error"} className="my-1.5">
            {trial.data ? `${trial.data.message} (${number(trial.data.ms)} ms)` : messageOf(trial.error)}
          </Notice>
        )}
      </Td>
      {children}
      <Td>
        <div className="flex justify-end gap-1">
          <Button
            size="sm"
            aria-label={`Try ${name}`}
            pending={trial.isPending}
            onClick={() => trial.mutate({ id })}
          >
            <Plug /> Try
          </Button>
          <Menu
            trigger={
              <IconButton size="sm" label={`Actions for ${name}`}>
                <Ellipsis />
              </IconButton>
            }
          >
            <MenuItem onSelect={() => setDialog("edit")}>
              <Pencil /> Edit
            </MenuItem>
            <MenuSeparator />
            <MenuItem danger onSelect={() => setDialog("remove")}>
              <Trash2 /> Remove
            </MenuItem>
          </Menu>
        </div>
        {dialog === "edit" && editor(close)}
        {dialog === "remove" && (
          <ConfirmDialog
            danger
            title={`Remove ${name}?`}
            {...removal}
            request={remove}
            onConfirm={() => remove.mutate({ id })}
            onClose={close}
          />
        )}
      </Td>
    </>
  );
}

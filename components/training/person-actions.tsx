import { Ellipsis } from "lucide-react";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { ConfirmDialog } from "@/components/accounts/confirm-dialog";
import { useProject } from "@/components/shell/use-project";
import { Button, IconButton } from "@/components/ui/button";
import { Menu, MenuItem } from "@/components/ui/menu";
import { useAction } from "@/lib/client/queries";
import type { Trainee } from "@/lib/contracts/training";
import { count } from "@/lib/domain/wording";
import { ExercisesDialog } from "./exercises-dialog";

const MOVES = {
  active: ["Let them work", "They get real work, and their hidden checks start afresh."],
  qualifying: [
    "Have them qualify",
    "They give back what they hold, and get practice and an exam that they have not seen.",
  ],
  paused: ["Pause them", "They give back what they hold. Their reworks and comparisons go to adjudication."],
} as const;
type Move = keyof typeof MOVES;

export function PersonActions({ person }: { person: Trainee }): ReactNode {
  const { slug } = useProject();
  const [dialog, setDialog] = useState<Move | "send-back" | "results">();
  const { id: userId, name, doubt } = person;
  const doubted = doubt?.tasks ?? 0;

  function close(): void {
    setDialog(undefined);
    change.reset();
    sendBack.reset();
  }
  const change = useAction("PUT /projects/{slug}/members/{userId}/standing", () => setDialog(undefined));
  const sendBack = useAction(
    "POST /projects/{slug}/members/{userId}/send-back",
    ({ review, adjudication }) => {
      setDialog(undefined);
      toast.success(`${count(review, "task")} sent for a fresh review, ${adjudication} to adjudication`);
    },
  );

  return (
    <div className="flex items-center justify-end gap-1.5">
      {doubted > 0 && (
        <Button size="sm" onClick={() => setDialog("send-back")}>
          Send back {count(doubted, "task")}
        </Button>
      )}
      <Button
        size="sm"
        variant="ghost"
        aria-label={`Results of ${name}`}
        onClick={() => setDialog("results")}
      >
        Results
      </Button>
      <Menu
        trigger={
          <IconButton size="sm" label={`Actions for ${name}`}>
            <Ellipsis />
          </IconButton>
        }
      >
        {(Object.keys(MOVES) as Move[])
          .filter((move) => move !== person.standing)
          .map((move) => (
            <MenuItem key={move} onSelect={() => setDialog(move)}>
              {MOVES[move][0]}
            </MenuItem>
          ))}
      </Menu>
      {dialog === "results" ? (
        <ExercisesDialog person={person} onClose={close} />
      ) : dialog === "send-back" ? (
        <ConfirmDialog
          danger
          title={`Send back the work of ${name}?`}
          description={`${count(doubted, "task")} that they worked on since ${new Date(doubt?.since ?? 0).toLocaleString()} will leave gold. Each gets a fresh blind review or, where nobody is left to give one, your ruling. Tasks that a lead ruled on or an audit confirmed stay.`}
          action="Send back"
          request={sendBack}
          onConfirm={() => sendBack.mutate({ slug, userId })}
          onClose={close}
        />
      ) : (
        dialog && (
          <ConfirmDialog
            title={`${name}: ${MOVES[dialog][0].toLowerCase()}?`}
            description={`${MOVES[dialog][1]}${doubted > 0 ? ` The ${count(doubted, "task")} in doubt will stay gold, unless you send them back first.` : ""}`}
            action={MOVES[dialog][0]}
            request={change}
            onConfirm={() => change.mutate({ slug, userId, standing: dialog })}
            onClose={close}
          />
        )
      )}
    </div>
  );
}

import { type ReactNode, useState } from "react";
import { ConfirmDialog } from "@/components/accounts/confirm-dialog";
import { useMe } from "@/components/shell/use-me";
import { useProject } from "@/components/shell/use-project";
import { Button, ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { useAction } from "@/lib/client/queries";
import type { PilotView } from "@/lib/contracts/training";
import { PASS_ROLES } from "@/lib/domain/project/roles";
import { count } from "@/lib/domain/wording";

/** Where an open pilot stands, and the lead's next move. */
export function StageCard({ pilot: { stage, people, runs } }: { pilot: PilotView }): ReactNode {
  const { slug, roles } = useProject();
  const me = useMe();
  const [asking, setAsking] = useState<"close" | "end">();
  const done = (): void => setAsking(undefined);
  const moves = {
    close: useAction("POST /projects/{slug}/pilot/close", done),
    end: useAction("POST /projects/{slug}/pilot/end", done),
  };
  const labeling = stage === "labeling";
  const behind = people.filter(({ submitted }) => submitted < runs.length).length;
  const myTurn = people.some(({ id, submitted }) => id === me.id && submitted < runs.length);
  const myRole = PASS_ROLES.find((role) => roles.includes(role));
  const open = runs.filter(({ state }) => state === "adjudication");
  const words = {
    close: {
      title: "Close the labeling?",
      description: `${behind > 0 ? `${behind} of ${people.length} people have not finished, and no longer can. ` : ""}Runs that all agree on become gold, and the rest come to you. A run that under two people labelled returns to the queue.`,
      action: "Close the labeling",
    },
    end: labeling
      ? {
          title: "Call off the pilot?",
          description: "Its labels are set aside unpaid, its runs return to the queue, and real work opens.",
          action: "Call it off",
          danger: true,
        }
      : {
          title: "Start real work?",
          description: `Everyone’s queues open.${open.length > 0 ? ` ${count(open.length, "run")} will stay in your inbox for a ruling.` : ""}`,
          action: "Start real work",
        },
  };
  return (
    <>
      <Card
        title={labeling ? "Everyone is labeling" : "Go through the differences"}
        description={
          labeling
            ? `${people.length - behind} of ${people.length} have finished. The differences stay hidden until you close the labeling.`
            : open.length > 0
              ? `${count(open.length, "run")} still ${open.length === 1 ? "needs" : "need"} a ruling. People are shown your notes, so say why.`
              : "Nothing is left to rule on. Update the guidelines, then let people start."
        }
        actions={
          labeling ? (
            <>
              <Button variant="ghost" onClick={() => setAsking("end")}>
                Call it off
              </Button>
              <Button variant={behind > 0 ? "secondary" : "primary"} onClick={() => setAsking("close")}>
                Close the labeling
              </Button>
              {myTurn && myRole && (
                <ButtonLink variant="primary" href={`/work/${slug}/${myRole}`}>
                  Label your runs
                </ButtonLink>
              )}
            </>
          ) : (
            <>
              <Button variant={open[0] ? "secondary" : "primary"} onClick={() => setAsking("end")}>
                Start real work
              </Button>
              {open[0] && (
                <ButtonLink variant="primary" href={`/inspect/${open[0].id}`}>
                  Rule on the next run
                </ButtonLink>
              )}
            </>
          )
        }
      />
      {asking && (
        <ConfirmDialog
          {...words[asking]}
          request={moves[asking]}
          onConfirm={() => moves[asking].mutate({ slug })}
          onClose={done}
        />
      )}
    </>
  );
}

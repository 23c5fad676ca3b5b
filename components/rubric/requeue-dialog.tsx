import { type ReactNode, useState } from "react";
import { useProject } from "@/components/shell/use-project";
import { BulkReport } from "@/components/tasks/bulk/bulk-report";
import { useBatches } from "@/components/tasks/bulk/use-bulk-run";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Checkbox } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { api } from "@/lib/client/api";
import { count } from "@/lib/domain/wording";
import { Difference, type OutdatedVersion } from "./outdated-list";

type Share = OutdatedVersion["gold"];

const sum = (shares: Share[], name: keyof Share): number =>
  shares.reduce((total, share) => total + share[name], 0);

export function RequeueDialog({
  versions,
  onClose,
}: {
  versions: OutdatedVersion[];
  onClose(): void;
}): ReactNode {
  const { slug, rubricVersion } = useProject();
  const outdated = versions.filter(({ differs }) => differs === "questions");
  const [picked, setPicked] = useState(
    (outdated.length > 0 ? outdated : versions).map(({ number }) => number),
  );
  const [gold, setGold] = useState(false);
  const [stranded, setStranded] = useState(false);
  const { run, start, stop } = useBatches();

  const chosen = versions.filter(({ number }) => picked.includes(number));
  const [ofGold, ofUnfinished] = [chosen.map((each) => each.gold), chosen.map((each) => each.unfinished)];
  const shares = gold ? [...ofUnfinished, ...ofGold] : ofUnfinished;
  const going = (among: Share[]): number => sum(among, "tasks") - (stranded ? 0 : sum(among, "stranded"));
  const leaving = gold ? going(ofGold) : 0;
  const requeue = (): unknown =>
    start((cursor) =>
      api("POST /projects/{slug}/rubric/requeue", { slug, versions: picked, gold, stranded, cursor }),
    );

  const footer = run ? (
    <Button onClick={run.status === "running" ? stop : onClose}>
      {run.status === "running" ? "Stop" : "Done"}
    </Button>
  ) : (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant={leaving > 0 ? "danger" : "primary"} disabled={going(shares) === 0} onClick={requeue}>
        Queue {count(going(shares), "task")} again
      </Button>
    </>
  );
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={`Queue tasks again under version ${rubricVersion}`}
      description="Each starts again from annotation. Its annotator gets back the answers that still fit, and every earlier submission is kept."
      footer={footer}
    >
      {run ? (
        <BulkReport run={run} verb="Queued" total={sum(shares, "tasks")} />
      ) : (
        <div className="space-y-4">
          <fieldset className="space-y-1.5">
            <legend className="text-[13px] font-medium">Tasks on</legend>
            {versions.map(({ number, differs }) => (
              <Checkbox
                key={number}
                label={
                  <>
                    Version {number} <Difference differs={differs} />
                  </>
                }
                checked={picked.includes(number)}
                onChange={({ target }) =>
                  setPicked(target.checked ? [...picked, number] : picked.filter((each) => each !== number))
                }
              />
            ))}
          </fieldset>
          <p>
            Of those, {count(sum(ofUnfinished, "tasks"), "task")}{" "}
            {sum(ofUnfinished, "tasks") === 1 ? "is" : "are"} unfinished.
            {sum(ofUnfinished, "tasks") > 0 &&
              " Whoever holds one loses it, and reviews under way are dropped."}
          </p>
          {sum(ofGold, "tasks") > 0 && (
            <Checkbox
              label={`Also ${count(sum(ofGold, "tasks"), "gold task")}`}
              checked={gold}
              onChange={({ target }) => setGold(target.checked)}
            />
          )}
          {sum(shares, "stranded") > 0 && (
            <Checkbox
              label={`Also ${count(sum(shares, "stranded"), "task")} that this team could not finish`}
              hint="Whoever has reviewed a task or seen its labels cannot take it blind again. These would wait in your inbox until you add someone."
              checked={stranded}
              onChange={({ target }) => setStranded(target.checked)}
            />
          )}
          {leaving > 0 && (
            <Notice tone="warn" title={`${count(leaving, "task")} will leave gold`}>
              Exports and new releases lack a task until it is approved again. Releases that you have frozen
              stay as they are.
              {sum(ofGold, "trusted") > 0 &&
                ` Until then you also lose up to ${count(sum(ofGold, "trusted"), "trusted task")} for practice, exams and hidden checks.`}
            </Notice>
          )}
        </div>
      )}
    </Dialog>
  );
}

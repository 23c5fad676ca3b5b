import { CircleCheck, Hourglass, ListChecks, type LucideIcon, ShieldAlert, UserRound } from "lucide-react";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import type { Finding, PersonReport } from "@/lib/domain/quality/schema";
import { count } from "@/lib/domain/wording";
import { useOpen } from "./figures";

const ICONS: Record<Finding["kind"], LucideIcon> = {
  person: UserRound,
  field: ListChecks,
  gold: ShieldAlert,
  queue: Hourglass,
};

/** With fewer goals than this beside their peers, even a careless person is often missed. */
const ENOUGH_GOALS = 20;

function AllClear({ people }: { people: PersonReport[] }): ReactNode {
  const unjudged = people.filter(({ excess }) => excess.clusters < ENOUGH_GOALS).length;
  const everyone = people.length > 1 ? "anyone's labels" : "their labels";
  const whose =
    unjudged === people.length ? everyone : `the labels of ${unjudged} of the ${people.length} people`;
  return (
    <div className="flex gap-3 p-4">
      <CircleCheck aria-hidden className="mt-0.5 size-4 shrink-0 text-good" />
      <div>
        <p className="font-medium">Nothing stands out</p>
        <p className="text-muted">
          No difference here is both large and beyond chance.
          {unjudged > 0 &&
            ` It is too early to judge ${whose}: that takes about ${count(ENOUGH_GOALS, "goal")} each, with partners who also work with others.`}
        </p>
      </div>
    </div>
  );
}

export function AttentionCard({
  findings,
  people,
}: {
  findings: Finding[];
  people: PersonReport[];
}): ReactNode {
  const open = useOpen();
  return (
    <Card flush title="Needs attention" aria-label="Needs attention">
      {findings.length === 0 ? (
        <AllClear people={people} />
      ) : (
        <ul className="divide-y divide-line">
          {findings.map(({ kind, subject, title, reasons, advice }) => {
            const Icon = ICONS[kind];
            return (
              <li key={`${kind} ${subject}`} className="flex gap-3 px-4 py-3">
                <span className="grid size-7 shrink-0 place-items-center rounded-md bg-warn-soft text-warn">
                  <Icon aria-hidden className="size-4" />
                </span>
                <div className="min-w-0 space-y-0.5 wrap-anywhere">
                  <h3 className="font-medium">{title}</h3>
                  {reasons.map(({ text, selection }) => (
                    <p key={text} className="text-[13px]/5">
                      {text}{" "}
                      <button
                        type="button"
                        aria-label={`Show them: ${text}`}
                        onClick={() => open(selection)}
                        className="font-medium whitespace-nowrap text-accent hover:underline"
                      >
                        Show them
                      </button>
                    </p>
                  ))}
                  <p className="text-[13px]/5 text-muted">{advice}</p>
                </div>
              </li>
            );
          })}
        </ul>
      )}
    </Card>
  );
}

import Link from "next/link";
import type { ReactNode } from "react";
import { messageOf } from "@/components/accounts/form";
import { BetterSwitch } from "@/components/better/better-switch";
import { useProject } from "@/components/shell/use-project";
import { Card } from "@/components/ui/card";
import { Select } from "@/components/ui/input";
import { useApi } from "@/lib/client/queries";
import type { EnvironmentChoice } from "@/lib/contracts/environments";
import { SettingRow } from "./setting-row";
import { type Editing, NumberRow } from "./value-rows";

type EvidenceProps = Editing & {
  /** Undefined until it has loaded. */
  environment: EnvironmentChoice | null | undefined;
  onChoose(environment: EnvironmentChoice | null): void;
};

const LINK = "text-accent underline";

function Checks({ checks }: EnvironmentChoice): ReactNode {
  return (
    <div className="border-b px-4 py-3">
      <h3 className="font-medium">Its checks</h3>
      <p className="mt-0.5 text-[13px] text-muted">
        {checks.length > 0
          ? "Whoever labels a run can ask these about its final state, and read the answer."
          : "It listed none when an admin last tried it, so nobody can probe a run."}
      </p>
      {checks.length > 0 && (
        <dl className="mt-2 grid grid-cols-[fit-content(40%)_1fr] items-baseline gap-x-4 gap-y-1 text-[13px] wrap-anywhere">
          {checks.map(({ name, description, parameters }) => (
            <div key={name} className="contents">
              <dt className="font-mono text-xs">
                {name}
                {parameters.length > 0 && `(${parameters.map((parameter) => parameter.name).join(", ")})`}
              </dt>
              <dd className="text-muted">{description}</dd>
            </div>
          ))}
        </dl>
      )}
    </div>
  );
}

export function EvidenceCard({ environment, onChoose, ...editing }: EvidenceProps): ReactNode {
  const { slug } = useProject();
  const admin = useApi("GET /me", {}).data?.admin;
  const { data, error } = useApi("GET /projects/{slug}/environments", { slug });
  const listed = data?.environments ?? [];
  const choices =
    !environment || listed.some(({ id }) => id === environment.id) ? listed : [environment, ...listed];
  const adding = admin ? (
    <Link href="/admin/environments" className={LINK}>
      Add one under Admin.
    </Link>
  ) : (
    "An admin can add one."
  );
  return (
    <Card
      flush
      title="Evidence beyond the recording"
      description={
        <>
          Rerun from a step to measure its effect, and probe a run&apos;s final state. With no environment,
          you can{" "}
          <Link href={`/projects/${slug}/forks`} className={LINK}>
            upload rollouts made elsewhere
          </Link>
          .
        </>
      }
    >
      <SettingRow
        label="Environment"
        help={
          <>
            Each run that is forked or probed is sent to it, with its metadata.{" "}
            {error && <span className="text-bad">{messageOf(error)}</span>}
            {data && choices.length === 0 && <>There is none yet. {adding}</>}
          </>
        }
      >
        {(control) => (
          <Select
            {...control}
            className="w-full"
            disabled={environment === undefined || choices.length === 0}
            value={environment?.id ?? ""}
            onChange={({ target }) => onChoose(choices.find(({ id }) => id === target.value) ?? null)}
          >
            <option value="">None</option>
            {choices.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </Select>
        )}
      </SettingRow>
      {environment && <Checks {...environment} />}
      {environment && environment.checks.length > 0 && (
        <NumberRow
          {...editing}
          name="probesPerPass"
          label="Probes"
          help="How many checks one person may run on one task. 0 turns them off."
          unit="a pass"
          max={100}
        />
      )}
      <BetterSwitch />
      <p className="px-4 py-3 text-[13px] text-muted">
        Accepted better actions become{" "}
        <Link href={`/projects/${slug}/pairs`} className={LINK}>
          preference pairs
        </Link>
        . Hard negatives are proposed there too, and need neither setting.
      </p>
    </Card>
  );
}

import type { ReactNode } from "react";
import { toast } from "sonner";
import { FormError } from "@/components/accounts/form";
import { SettingRow } from "@/components/projects/setting-row";
import { useProject } from "@/components/shell/use-project";
import { Checkbox } from "@/components/ui/input";
import { useAction } from "@/lib/client/queries";
import { withBetterActions } from "@/lib/domain/rubric/better";
import { betterField } from "@/lib/domain/rubric/fields";
import { count } from "@/lib/domain/wording";

/** A row of the settings that takes effect at once, as a version of the rubric. */
export function BetterSwitch(): ReactNode {
  const { slug, rubric, rubricVersion: base } = useProject();
  const publish = useAction("PUT /projects/{slug}/rubric", ({ version, moved }) =>
    toast.success(`Version ${version} of the rubric is published`, {
      description: `It went to ${count(moved, "task")} that nobody had started.`,
    }),
  );
  const checked = Boolean(betterField(rubric)) !== publish.isPending;
  const turn = (on: boolean): void =>
    publish.mutate({
      slug,
      base,
      rubric: withBetterActions(rubric, on),
      note: `Better actions turned ${on ? "on" : "off"}.`,
    });
  return (
    <SettingRow
      label="Better actions"
      help="On a step that is not +1, annotators can give the action that should have been taken. A change publishes a version of the rubric at once, for new tasks and those that nobody has started."
    >
      {(control) => (
        <>
          <Checkbox
            {...control}
            checked={checked}
            onChange={({ target }) => publish.isPending || turn(target.checked)}
          />
          <span aria-hidden>{checked ? "On" : "Off"}</span>
          <FormError error={publish.error} />
        </>
      )}
    </SettingRow>
  );
}

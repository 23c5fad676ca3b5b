import { keepPreviousData } from "@tanstack/react-query";
import { ChevronLeft, ChevronRight, Eye } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useProject } from "@/components/shell/use-project";
import { Button, IconButton } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Segmented } from "@/components/ui/segmented";
import { EmptyState, Loaded } from "@/components/ui/states";
import { codeOf } from "@/lib/client/api";
import { useApi } from "@/lib/client/queries";
import { number } from "@/lib/domain/wording";
import { ItemRow } from "./item-row";
import { wordingOf } from "./list-wording";
import type { Values } from "./requests";
import type { Address } from "./use-address";

/** The tasks and steps behind the figure that the address names. */
export function ItemsDialog({
  address,
  list,
  title,
}: {
  address: Address;
  list: Values;
  title: string;
}): ReactNode {
  const { slug } = useProject();
  const [acknowledge, setAcknowledge] = useState(false);
  const { whole, ...selection } = list;
  const { policy, rubric } = address.filter;
  const query = useApi(
    "GET /projects/{slug}/quality/items",
    // After the selection, so that a shared address cannot accept the warning for its reader.
    { ...selection, ...(whole ? { policy, rubric: rubric as never } : address.filter), slug, acknowledge },
    // Reading it again would show, and so expose, tasks that the reader did not ask for.
    { placeholderData: keepPreviousData, refetchOnWindowFocus: false, refetchOnReconnect: false },
  );
  const wording = wordingOf(list);
  const { data } = query;
  const turn = (by: number, label: string, icon: ReactNode): ReactNode => (
    <IconButton
      size="sm"
      variant="secondary"
      label={label}
      disabled={data!.page + by < 1 || data!.page + by > data!.pages}
      onClick={() => address.turn({ page: String(data!.page + by) })}
    >
      {icon}
    </IconButton>
  );

  const footer = data && (wording?.only || data.pages > 1) && (
    <>
      {wording?.only && (
        <Segmented
          label="Show"
          className="mr-auto"
          value={list.all ?? "false"}
          onChange={(all) => address.turn({ all, page: undefined })}
          options={[
            { value: "false", label: wording.only },
            { value: "true", label: "All that was counted" },
          ]}
        />
      )}
      {data.pages > 1 && (
        <nav aria-label="Pages" className="flex items-center gap-1.5">
          <span role="status" className="mr-1.5 text-xs text-muted tabular-nums">
            Page {number(data.page)} of {number(data.pages)}
          </span>
          {turn(-1, "Previous page", <ChevronLeft />)}
          {turn(1, "Next page", <ChevronRight />)}
        </nav>
      )}
    </>
  );
  return (
    <Dialog
      open
      size="lg"
      onOpenChange={() => address.change({ list: undefined })}
      title={title}
      description={data && wording?.sum(data.total, data.n)}
      footer={footer}
    >
      {codeOf(query.error) === "would-expose" ? (
        <EmptyState
          icon={Eye}
          title="This list shows labels"
          description="You also label in this project. If you go on, you will never be given a blind pass on the tasks that it shows you."
          action={<Button onClick={() => setAcknowledge(true)}>Go on</Button>}
        />
      ) : (
        <Loaded query={query}>
          {({ items, page, n }) =>
            items.length === 0 ? (
              <EmptyState
                title="None"
                description={n > 0 ? "Choose “All that was counted” to see the rest." : undefined}
              />
            ) : (
              <ul
                key={page}
                ref={scrollToTop}
                aria-label="Tasks"
                aria-busy={query.isPlaceholderData}
                className="-my-2.5 divide-y divide-line"
              >
                {items.map((item, index) => (
                  <ItemRow key={index} item={item} note={wording?.item?.(item)} sides={wording?.sides} />
                ))}
              </ul>
            )
          }
        </Loaded>
      )}
    </Dialog>
  );
}

function scrollToTop(list: HTMLElement | null): void {
  list?.parentElement?.scrollTo({ top: 0 });
}

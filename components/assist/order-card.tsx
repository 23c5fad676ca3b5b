"use client";

import type { ReactNode } from "react";
import { useProject } from "@/components/shell/use-project";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import { useApi } from "@/lib/client/queries";
import type { QueueOrderView } from "@/lib/contracts/order";
import { usesSignal } from "@/lib/domain/signals/queue-order";
import { count, number } from "@/lib/domain/wording";
import { OrderForm } from "./order-form";
import { OrderReport } from "./order-report";

function Standing({ by, ordering, covered, uncovered }: QueueOrderView): ReactNode {
  if (ordering) return <Notice>Ordering the queue. Work goes on meanwhile.</Notice>;
  if (!usesSignal(by) || uncovered === 0) return null;
  return (
    <Notice tone={covered === 0 ? "warn" : "info"}>
      {covered === 0
        ? "There was nothing to order any task by, so the queue is in random order."
        : `There was nothing to order ${count(uncovered, "task")} by. They come after the other ${number(covered)}.`}{" "}
      Order again once there are more predictions.
    </Notice>
  );
}

export function OrderCard(): ReactNode {
  const { slug } = useProject();
  const query = useApi(
    "GET /projects/{slug}/order",
    { slug },
    { refetchInterval: ({ state }) => Boolean(state.data?.ordering) && 1000 },
  );
  return (
    <Card
      flush
      id="order"
      title="Queue order"
      description="Hand out first the runs that most need a person. A task’s own priority still comes before this."
    >
      <Loaded query={query}>
        {(order) => (
          <>
            <div className="space-y-3 p-4">
              <OrderForm order={order} />
              <Standing {...order} />
            </div>
            {usesSignal(order.by) && <OrderReport />}
          </>
        )}
      </Loaded>
    </Card>
  );
}

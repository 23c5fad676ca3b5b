import { useQueryClient } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { toast } from "sonner";
import { messageOf } from "@/components/accounts/form";
import { api } from "@/lib/client/api";
import type { ShownPair } from "@/lib/contracts/pairs";
import type { PairStatus } from "@/lib/domain/pairs/terms";

const RECOUNT_MS = 400;

interface Decision {
  at: number;
  status: PairStatus;
}

export interface Queue {
  /** One past the last pair at the end. */
  at: number;
  statusAt(at: number): PairStatus | undefined;
  move(to: number): void;
  decide(status: PairStatus): void;
  undo?: () => void;
}

/** A decision shows at once and is sent behind, in order. One that fails is taken back, and its pair shown again. */
export function useQueue(pairs: ShownPair[]): Queue {
  const client = useQueryClient();
  const [at, setAt] = useState(0);
  const [made, setMade] = useState<Decision[]>([]);
  const sending = useRef(Promise.resolve());
  const recount = useRef<ReturnType<typeof setTimeout>>(undefined);
  const statusIn = (decisions: Decision[], place: number): PairStatus | undefined =>
    decisions.findLast((each) => each.at === place)?.status ?? pairs[place]?.status;

  function send({ at: place, status }: Decision, takeBack: () => void): void {
    sending.current = sending.current.then(async () => {
      try {
        await api("PATCH /pairs/{id}", { id: pairs[place]!.id, status });
      } catch (error) {
        takeBack();
        setAt(place);
        toast.error("That decision was not saved", { description: messageOf(error as Error) });
      }
      clearTimeout(recount.current);
      const queryKey = ["GET /projects/{slug}/pairs/report"];
      recount.current = setTimeout(() => void client.invalidateQueries({ queryKey }), RECOUNT_MS);
    });
  }

  const last = made.at(-1);
  return {
    at,
    statusAt: (place) => statusIn(made, place),
    move: (to) => setAt(Math.max(0, Math.min(pairs.length, to))),
    decide(status) {
      if (!pairs[at]) return;
      const decision = { at, status };
      setMade([...made, decision]);
      setAt(at + 1);
      send(decision, () => setMade((all) => all.filter((each) => each !== decision)));
    },
    undo:
      last &&
      (() => {
        const rest = made.slice(0, -1);
        setMade(rest);
        setAt(last.at);
        send({ at: last.at, status: statusIn(rest, last.at)! }, () => setMade((all) => [...all, last]));
      }),
  };
}

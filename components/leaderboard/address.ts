import { useAddress } from "@/components/agents/address";
import { SPLITS, type Split } from "@/lib/domain/signals/split";

// All of the page's state is in its address, so that it can be linked to, and Back from a step returns to its list.

export type View = { policy?: string; split?: Split; common?: true; signal?: string };

/** The filters, and the signal whose detail is shown. */
export function useView(): [View, (change: View) => void] {
  const [read, write] = useAddress("pushState");
  const view = {
    policy: read("policy"),
    split: SPLITS.find((split) => split === read("split")),
    common: read("common") === "true" || undefined,
    signal: read("signal"),
  };
  return [view, write];
}

/** A choice that Back does not undo. */
export function useChoice(
  key: "sort" | "against" | "figures",
): [string | undefined, (value?: string) => void] {
  const [read, write] = useAddress("replaceState");
  return [read(key), (value) => write({ [key]: value })];
}

const ROWS = ["-1", "0", "1"] as const;
const COLUMNS = [...ROWS, "missing"] as const;
export const SHARED_KINDS = ["all", "most", "sameLabel"] as const;

/** A list of steps: a cell of the confusion matrix, or errors that signals share. */
export type Opened = {
  gold?: (typeof ROWS)[number];
  said?: (typeof COLUMNS)[number];
  shared?: (typeof SHARED_KINDS)[number];
  page?: number;
};

export function useOpened(): [Opened, (opened: Opened) => void] {
  const [read, write] = useAddress("replaceState");
  const opened = {
    gold: ROWS.find((row) => row === read("gold")),
    said: COLUMNS.find((column) => column === read("said")),
    shared: SHARED_KINDS.find((kind) => kind === read("shared")),
    page: Number(read("page")) || undefined,
  };
  return [opened, ({ gold, said, shared, page }) => write({ gold, said, shared, page })];
}

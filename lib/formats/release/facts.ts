import type { Workflow } from "@/lib/domain/project/roles";
import type { Settings } from "@/lib/domain/project/settings";
import type { FilterKey } from "@/lib/domain/project/task-filter";
import type { Figures } from "@/lib/domain/releases/figures";
import type { Shares, SplitSize } from "@/lib/domain/releases/splits";

/** What the lead asked for, and the project as it stood at that moment. */
export interface Frozen {
  filter: Partial<Record<FilterKey, string>>;
  shares: Shares;
  names: boolean;
  sizes: SplitSize[];
  project: { name: string; workflow: Workflow; settings: Settings; demo: boolean };
  /** Tasks that an audit had taken out of gold, and that no lead had ruled on yet. */
  awaitingRuling: number;
}

/** All that a card is written from. */
export interface CardFacts extends Frozen, Figures {
  name: string;
  frozenAt: Date;
}

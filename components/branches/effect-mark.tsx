import {
  CircleDashed,
  CircleHelp,
  Hourglass,
  type LucideIcon,
  TrendingDown,
  TrendingUp,
  TriangleAlert,
} from "lucide-react";
import type { ReactNode } from "react";
import { STATUS_WORDS } from "@/components/forks/effect-bar";
import { Badge } from "@/components/ui/badge";
import type { StepEffect } from "@/lib/contracts/forks";
import { effectWords } from "@/lib/domain/credit/words";
import type { ForkStatus } from "@/lib/domain/forks/terms";
import { standingWords } from "./words";

const ICONS: Record<ForkStatus, LucideIcon> = {
  hurt: TrendingDown,
  helped: TrendingUp,
  unresolved: CircleHelp,
  unmeasured: CircleDashed,
  failed: TriangleAlert,
  pending: Hourglass,
};

export function EffectMark({ effect }: { effect: StepEffect }): ReactNode {
  const Icon = ICONS[effect.status];
  const words = `Forked. ${standingWords(effect)}${effect.effect === null ? "" : `: ${effectWords(effect.effect)}`}`;
  return (
    <Badge
      role="img"
      aria-label={words}
      title={words}
      tone={STATUS_WORDS[effect.status].tone}
      className="px-1!"
    >
      <Icon aria-hidden />
    </Badge>
  );
}

import clsx from "clsx";
import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";

const tones = {
  info: { Icon: Info, box: "border-neutral/20 bg-neutral-soft", icon: "text-neutral" },
  warn: { Icon: TriangleAlert, box: "border-warn/20 bg-warn-soft", icon: "text-warn" },
  error: { Icon: CircleAlert, box: "border-bad/20 bg-bad-soft", icon: "text-bad" },
  success: { Icon: CircleCheck, box: "border-good/20 bg-good-soft", icon: "text-good" },
};

interface NoticeProps {
  tone?: keyof typeof tones;
  title?: ReactNode;
  action?: ReactNode;
  className?: string;
  children?: ReactNode;
}

export function Notice({ tone = "info", title, action, className, children }: NoticeProps): ReactNode {
  const { Icon, box, icon } = tones[tone];
  return (
    <div
      role={tone === "error" ? "alert" : "status"}
      className={clsx("flex gap-2.5 rounded-md border px-3 py-2 text-[13px]/5 text-ink", box, className)}
    >
      <Icon aria-hidden className={clsx("mt-0.5 size-4 shrink-0", icon)} />
      <div className="min-w-0 flex-1 wrap-anywhere">
        {title && <p className="font-medium">{title}</p>}
        {children}
      </div>
      {action && <div className="-my-1 -mr-2 flex shrink-0 items-center gap-2">{action}</div>}
    </div>
  );
}

import type { ReactNode } from "react";

export function Avatar({ name }: { name: string }): ReactNode {
  const initials = name.split(/\s+/, 2).map(([first]) => first);
  return (
    <span
      aria-hidden
      data-initials={initials.join("")}
      className="grid size-6 shrink-0 place-items-center rounded-full bg-accent-soft text-[10px] font-semibold text-accent uppercase before:content-[attr(data-initials)]"
    />
  );
}

"use client";

import { type ComponentProps, type ReactNode, useEffect, useRef } from "react";
import { Card } from "@/components/ui/card";
import type { ImportView } from "@/lib/contracts/imports";
import type { Format } from "./formats";

export interface ShownImport {
  job: ImportView;
  formats: Format[];
  /** Whether the person just asked for this one, and so should be taken to it. */
  wanted: boolean;
}

export function ImportCard({
  job,
  formats,
  wanted,
  className = "",
  ...rest
}: ShownImport & ComponentProps<typeof Card>): ReactNode {
  const card = useRef<HTMLElement>(null);
  useEffect(() => {
    if (wanted) card.current?.focus();
  }, [wanted]);
  // A change of status can take away the button that had the keyboard's focus.
  useEffect(() => {
    if (wanted && document.activeElement === document.body) card.current?.focus({ preventScroll: true });
  }, [wanted, job.status]);

  const found = formats.filter(({ id }) => job.summary.formats[id]);
  const readAs = found.map(({ id, title }) =>
    found.length > 1 ? `${title} (${job.summary.formats[id]?.toLocaleString("en")})` : title,
  );
  return (
    <Card
      ref={card}
      tabIndex={-1}
      flush
      className={`outline-none ${className}`}
      title={job.name}
      description={readAs.length > 0 && `Read as ${readAs.join(", ")}`}
      {...rest}
    />
  );
}

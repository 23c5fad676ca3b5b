"use client";

import { type ReactNode, useSyncExternalStore } from "react";

const TICK = 10_000;
const MINUTE = 60_000;
const units = [
  ["year", 365 * 24 * 60 * MINUTE],
  ["month", 30 * 24 * 60 * MINUTE],
  ["day", 24 * 60 * MINUTE],
  ["hour", 60 * MINUTE],
  ["minute", MINUTE],
] as const;
const relative = new Intl.RelativeTimeFormat("en");

function subscribe(onTick: () => void): () => void {
  const timer = setInterval(onTick, TICK);
  return () => clearInterval(timer);
}

function describe(offset: number): string {
  const unit = units.find(([, length]) => Math.abs(offset) >= length);
  if (unit) return relative.format(Math.trunc(offset / unit[1]), unit[0]);
  return offset > TICK ? "in under a minute" : "just now";
}

/** Past or future. The server knows neither the reader's clock nor their zone, so it draws the bare date. */
export function TimeAgo({ date, className }: { date: Date | string; className?: string }): ReactNode {
  const moment = new Date(date);
  const text = useSyncExternalStore(
    subscribe,
    () => describe(moment.getTime() - Date.now()),
    () => null,
  );
  return (
    <time
      dateTime={moment.toISOString()}
      title={text ? moment.toLocaleString() : undefined}
      className={className}
    >
      {text ?? moment.toISOString().slice(0, 10)}
    </time>
  );
}

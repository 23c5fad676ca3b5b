import { readFile, stat } from "node:fs/promises";
import { api } from "@/lib/client/api";
import { pagesOf } from "@/lib/client/transfer";
import type { SignalSummary } from "@/lib/contracts/predictions";
import type { Connection } from "./connection";

/** Asks the server first, so that a wrong token or project costs no upload. */
export async function readUpload(
  server: Connection,
  slug: string,
  file: string,
  mostBytes: number,
  tooLarge: string,
): Promise<Buffer> {
  const found = await stat(file).catch(() => undefined);
  if (!found || found.isDirectory()) throw new Error(`There is no file ${file}.`);
  if (found.size > mostBytes) throw new Error(tooLarge);
  await api("GET /projects/{slug}/predictions", { slug, limit: 1 }, server);
  return readFile(file);
}

export async function allSignals(server: Connection, slug: string): Promise<SignalSummary[]> {
  const signals = [];
  for await (const page of pagesOf("GET /projects/{slug}/predictions", { slug }, server))
    signals.push(...page.signals);
  return signals;
}

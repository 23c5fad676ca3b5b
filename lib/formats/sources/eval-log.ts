const SAMPLE = /(^|\/)samples\/[^/]+_epoch_\d+\.json$/i;
const JOURNAL = /(^|\/)_journal\/start\.json$/i;
const BOOKKEEPING =
  /(^|\/)((header|start|results|summary|summaries|reductions)|_journal\/start|(_journal\/)?summaries\/\d+)\.json$/i;

/**
 * The files of Inspect's `.eval` logs, packed or not, that only repeat or describe the samples. A log without
 * samples keeps its opening file out of the list, so that it is reported.
 */
export function evalBookkeeping(paths: string[]): string[] {
  const roots = (sign: RegExp): Set<string> =>
    new Set(paths.filter((path) => sign.test(path)).map((path) => path.replace(sign, "")));
  const [sampled, started] = [roots(SAMPLE), roots(JOURNAL)];
  return paths.filter((path) => {
    if (!BOOKKEEPING.test(path)) return false;
    const root = path.replace(BOOKKEEPING, "");
    return sampled.has(root) || (started.has(root) && !JOURNAL.test(path));
  });
}

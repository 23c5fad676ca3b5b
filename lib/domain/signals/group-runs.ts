/** The indexes of each group's runs. Groups keep the order of their first runs, so their names move no interval. */
export function groupRuns<By extends string>(
  runs: readonly Record<NoInfer<By>, string>[],
  by: By,
): number[][] {
  const groups = new Map<string, number[]>();
  runs.forEach((run, index) => {
    const found = groups.get(run[by]);
    if (found) found.push(index);
    else groups.set(run[by], [index]);
  });
  return [...groups.values()];
}

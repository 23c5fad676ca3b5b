import { InvalidArgumentError, Option } from "commander";
import { FILTER_KEYS } from "@/lib/domain/project/task-filter";

function addFilter(text: string, filter: Record<string, string> = {}): Record<string, string> {
  const key = FILTER_KEYS.find((each) => text.startsWith(`${each}=`) && text.length > each.length + 1);
  if (!key) throw new InvalidArgumentError(`Write KEY=VALUE, where KEY is one of ${FILTER_KEYS.join(", ")}.`);
  if (key in filter) throw new InvalidArgumentError(`There is a filter on ${key} already.`);
  return { ...filter, [key]: text.slice(key.length + 1) };
}

export const filterOption = (): Option =>
  new Option(
    "--filter <key=value>",
    `only matching tasks; repeat it for each of ${FILTER_KEYS.join(", ")}`,
  ).argParser(addFilter);

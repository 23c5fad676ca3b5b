import { asList, asNumber, asObject, nonEmpty } from "../json";

/** Reads a list of numbers or of `{token, logprob}`, bare or under `content`. */
export function readLogprobs(value: unknown): number[] | undefined {
  if (!value) return undefined;
  const tokens = asList(asObject(value).content ?? value);
  return nonEmpty(tokens.flatMap((token) => asNumber(token) ?? asNumber(asObject(token).logprob) ?? []));
}

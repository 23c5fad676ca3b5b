import { asList, asObject, asText, type JsonObject } from "../../json";

/** Tells which subagent each line of a session belongs to. Lines are given in order. */
export class Subagents {
  /** Names by what can lead to them: a call's id, its prompt, an agent's id or a line's. */
  readonly #names = new Map<unknown, string>();
  #count = 0;

  /** The subagent's name, or undefined for the main agent. */
  of(line: JsonObject): string | undefined {
    const content = asObject(line.message).content;
    for (const { type, id, input } of asList(content).map(asObject)) {
      const { prompt, subagent_type, description } = asObject(input);
      if (type !== "tool_use" || !asText(prompt) || !asText(description)) continue;
      const name = `${asText(subagent_type) ?? "Subagent"}: ${asText(description)}`;
      this.#names.set(id, name).set(prompt, name);
    }
    if (line.isSidechain !== true && !line.parent_tool_use_id) return undefined;

    const own = [line.parent_tool_use_id, line.agentId].filter(asText);
    const prompt = asText(content) ?? asObject(asList(content)[0]).text;
    const known = [...own, line.parentUuid, prompt].filter(asText).find((key) => this.#names.has(key));
    const name =
      (known === undefined ? undefined : this.#names.get(known)) ??
      `Subagent ${asText(line.agentId) ?? ++this.#count}`;
    for (const key of [...own, line.uuid].filter(asText)) this.#names.set(key, name);
    return name;
  }
}

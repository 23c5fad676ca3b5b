import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { seededRandom } from "../lib/domain/random";

/** OpenAI chat runs of about 20 KB: ten tool calls with their results, in seeded prose that repeats little. */
export function* chatRuns(seed) {
  const random = seededRandom(seed);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const letters = [..."etaoinshrdlucmfwypvb"];
  const words = Array.from({ length: 5000 }, (_, n) =>
    Array.from({ length: 2 + (n % 8) }, () => pick(letters)).join(""),
  );
  const prose = (count) => Array.from({ length: count }, () => pick(words)).join(" ");
  const sentences = Array.from({ length: 20_000 }, () =>
    prose(12).replace(/^./, (first) => first.toUpperCase()),
  );
  const text = (count) => Array.from({ length: count }, () => pick(sentences)).join(".\n");

  for (let n = 0; ; n++) {
    const turns = Array.from({ length: 10 }, (_, step) => {
      const id = `call_${n}_${step}`;
      const call = { name: "search", arguments: JSON.stringify({ query: prose(6), limit: 3 }) };
      return [
        { role: "assistant", content: text(4), tool_calls: [{ id, type: "function", function: call }] },
        { role: "tool", tool_call_id: id, content: text(17) },
      ];
    });
    const messages = [
      { role: "user", content: text(2) },
      ...turns.flat(),
      { role: "assistant", content: text(2) },
    ];
    yield { id: `${seed}-${n}`, model: "agent", messages };
  }
}

/** Writes whole lines until the file has `bytes`, and returns how many. */
export async function writeChatRuns(file, bytes) {
  let count = 0;
  function* lines() {
    for (const run of chatRuns(bytes)) {
      const line = `${JSON.stringify(run)}\n`;
      yield line;
      count++;
      if ((bytes -= line.length) <= 0) return;
    }
  }
  await pipeline(lines, createWriteStream(file));
  return count;
}

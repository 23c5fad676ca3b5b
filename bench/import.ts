import { createReadStream } from "node:fs";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { DEFAULT_LIMITS } from "../lib/domain/limits";
import { readImport } from "../lib/formats/read-import";
import { importRuns, makeProject } from "../tests/support/project";
import { textRun } from "../tests/support/runs";
import { startServer } from "../tests/support/server-process";
import { writeChatRuns } from "./chat-runs";
import { Saver, watchMemory } from "./load";
import { quantile } from "./quantile";

async function seconds(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

async function withFile(bytes, work) {
  const folder = await mkdtemp(path.join(tmpdir(), "goldstep-bench-"));
  try {
    const file = path.join(folder, "runs.jsonl");
    return await work(file, await writeChatRuns(file, bytes));
  } finally {
    await rm(folder, { recursive: true });
  }
}

async function withServer(work) {
  const server = await startServer();
  try {
    return await work(server);
  } finally {
    await server.stop();
  }
}

async function upload({ url, admin }, slug, file, count) {
  const response = await fetch(`${url}/api/v1/projects/${slug}/imports?name=runs.jsonl`, {
    method: "POST",
    headers: { authorization: `Bearer ${admin.token}`, "content-type": "application/octet-stream" },
    body: createReadStream(file),
    duplex: "half",
  });
  let job = await response.json();
  while (!job.finishedAt) job = await sleep(500).then(() => admin.get(`/imports/${job.id}`));
  if (job.summary.added !== count) throw new Error(`The import gave ${JSON.stringify(job)}`);
}

/** On a new server, while an annotator works. */
const importWhileSaving = (bytes) =>
  withFile(bytes, (file, count) =>
    withServer(async (server) => {
      const { slug } = await makeProject(server.admin, { team: [] });
      const saver = await Saver.start(server.admin);
      const idle = await saver.idleP95();
      const added = watchMemory(server.pid);
      const importing = seconds(() => upload(server, slug, file, count));
      const busy = await saver.p95During(importing);
      return { idle, busy, time: await importing, memory: added() };
    }),
  );

export async function* parsing() {
  const speeds = await withFile(100e6, async (file, count) => {
    const lines = (await readFile(file, "utf8")).trimEnd().split("\n");
    const [bare, whole] = [[], []];
    for (let round = 0; round < 5; round++) {
      bare.push(await seconds(() => lines.forEach((line) => JSON.parse(line))));
      let runs = 0;
      const items = readImport(file, { limits: DEFAULT_LIMITS, putImage: async ({ hash }) => hash });
      whole.push(
        await seconds(async () => {
          for await (const { kind } of items) if (kind === "run") runs++;
        }),
      );
      if (runs !== count) throw new Error(`${runs} of ${count} runs were read.`);
    }
    return [bare, whole].map((times) => 100 / quantile(times, 0.5));
  });
  yield { name: "JSON.parse of lines in memory", value: speeds[0], unit: "MB/s" };
  yield { name: "File to checked runs", value: speeds[1], unit: "MB/s" };
  yield { name: "Parsing against JSON.parse", value: speeds[1] / speeds[0], unit: "×", atLeast: 0.25 };
}

export async function* importing() {
  const [small, large] = [await importWhileSaving(100e6), await importWhileSaving(1e9)];
  yield { name: "Import of 100 MB", value: small.time, unit: "s" };
  yield { name: "Import of 1 GB", value: large.time, unit: "s" };
  yield { name: "1 GB against 100 MB", value: large.time / small.time, unit: "×", atMost: 12 };
  yield { name: "Memory added by 1 GB", value: large.memory, unit: "MB", atMost: 300 };
  yield { name: "Save p95, idle", value: large.idle, unit: "ms" };
  yield { name: "Save p95, importing 1 GB", value: large.busy, unit: "ms" };
  yield { name: "Saves while importing against idle", value: large.busy / large.idle, unit: "×", atMost: 5 };
}

export async function* growing() {
  const [toNone, toMany] = await withServer(async ({ admin }) => {
    let next = 0;
    const add = (slug, count) => {
      const runs = Array.from({ length: count }, () => textRun(`run-${next++}`));
      return seconds(() => importRuns(admin, slug, runs));
    };
    const fresh = async () => (await makeProject(admin, { team: [] })).slug;
    const median = async (slugOf) => {
      const times = [];
      for (let round = 0; round < 5; round++) times.push(await add(await slugOf(), 1000));
      return quantile(times, 0.5);
    };
    const first = await median(fresh);
    const large = await fresh();
    await add(large, 100_000);
    return [first, await median(() => large)];
  });
  yield { name: "1,000 tasks added to none", value: toNone, unit: "s" };
  yield { name: "1,000 tasks added to 100,000", value: toMany, unit: "s" };
  yield { name: "Adding to 100,000 against none", value: toMany / toNone, unit: "×", atMost: 2 };
}

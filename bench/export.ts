import { addMember, importFile, makeProject } from "../tests/support/project";
import { startServer } from "../tests/support/server-process";
import { chatRuns } from "./chat-runs";
import { Saver, watchMemory } from "./load";

const TASKS_A_FILE = 2000;
const FORMATS = { goldstep: "Gold JSON", csv: "CSV", parquet: "Parquet" };

/** A chat run of about 20 KB as a line of Gold JSON, with one wrong step. */
function goldLine({ id, model, messages: [asked, ...turns] }, n) {
  const steps = turns.flatMap(({ role, content, tool_calls: [call] = [] }, at) => {
    if (role !== "assistant") return [];
    if (!call) return [{ message: content }];
    const { name, arguments: args } = call.function;
    const action = { type: name, args: JSON.parse(args), result: { text: turns[at + 1].content } };
    return [{ reasoning: content, actions: [action] }];
  });
  const labels = steps.map((_, step) => (step === n % steps.length ? -1 : 1));
  return JSON.stringify({
    id,
    goal: { text: asked.content },
    policy: { name: model },
    steps,
    gold: { labels },
  });
}

async function seed(admin, tasks) {
  const { slug } = await makeProject(admin, { team: [] });
  const runs = chatRuns(1);
  for (let made = 0; made < tasks; made += TASKS_A_FILE) {
    const length = Math.min(TASKS_A_FILE, tasks - made);
    const lines = Array.from({ length }, (_, n) => goldLine(runs.next().value, n));
    await importFile(admin, slug, "gold.jsonl", lines.join("\n"));
  }
  for (const { id } of (await admin.get(`/projects/${slug}/signals`)).signals) {
    for (let batch = { next: 0, remaining: 1 }; batch.remaining > 0;)
      batch = await admin.post(`/signals/${id}/adopt`, { after: batch.next });
  }
  return slug;
}

async function download(lead, slug, format, tasks) {
  const start = performance.now();
  const response = await lead.request("GET", `/projects/${slug}/export?format=${format}`);
  const sent = Number(response.headers.get("goldstep-tasks"));
  if (sent !== tasks)
    throw new Error(`The export answered ${response.status}, with ${sent} of ${tasks} tasks.`);
  let bytes = 0;
  for await (const chunk of response.body) bytes += chunk.length;
  return { time: (performance.now() - start) / 1000, megabytes: bytes / 1e6 };
}

export async function* exporting(tasks = 18_000) {
  let server = await startServer();
  try {
    const slug = await seed(server.admin, tasks);
    for (const [format, title] of Object.entries(FORMATS)) {
      // Memory that earlier work left in the process would hide what the export takes.
      await server.kill("SIGTERM");
      server = await startServer({ dataDir: server.dataDir });
      // A person's export records an exposure for each task, and the admin token's does not.
      const lead = await addMember(server.admin, slug, ["lead"]);
      const saver = await Saver.start(server.admin);
      const idle = await saver.idleP95();
      const added = watchMemory(server.pid);
      const downloading = download(lead, slug, format, tasks);
      const busy = await saver.p95During(downloading);
      const [memory, { time, megabytes }] = [added(), await downloading];

      yield { name: `${title}, ${tasks.toLocaleString("en")} tasks`, value: time, unit: "s" };
      yield { name: `${title}, size`, value: megabytes, unit: "MB" };
      yield { name: `${title}, memory added`, value: memory, unit: "MB", atMost: 300 };
      yield { name: `${title}, save p95 before`, value: idle, unit: "ms" };
      yield { name: `${title}, save p95 during`, value: busy, unit: "ms" };
      yield { name: `${title}, saves against idle`, value: busy / idle, unit: "×", atMost: 5 };
    }
  } finally {
    await server.stop();
  }
}

import { setTimeout as sleep } from "node:timers/promises";
import { runtime } from "@/lib/server/runtime/current";
import { attachEnvironment, startEnvironmentServer } from "../../support/environment-server";

const FORKS = "/projects/{slug}/forks";
const ofTask = [
  "GET /tasks/{id}/forks",
  "GET /tasks/{id}/forks/{step}",
  "GET /tasks/{id}/branch-images/{hash}",
];
const marker = "planted-by-source";
let scripted;
const planted = new Map();

/** The first step's alternative says the marker, and so does the error that fails the second. */
const script = ({ route, body }) =>
  route === "rollout" &&
  (body.step === 1
    ? { status: 422, detail: marker }
    : body.action.kind === "sampled" && { change: { steps: [{ message: marker }] } });

export const area = {
  routes: {
    [`POST ${FORKS}`]: "seeing-lead",
    [`POST ${FORKS}/preview`]: "seeing-lead",
    [`GET ${FORKS}`]: "lead",
    "GET /projects/{slug}/fork-jobs": "lead",
    "GET /fork-jobs/{id}": "lead",
    "POST /fork-jobs/{id}/pause": "lead",
    "POST /fork-jobs/{id}/resume": "lead",
    "POST /fork-jobs/{id}/cancel": "lead",
    ...Object.fromEntries(ofTask.map((route) => [route, "seeing-lead"])),
  },
  pages: { "/projects/[slug]/forks": "lead" },
  titles: { "/projects/[slug]/forks": "Forks" },
  everyStage: [`GET ${FORKS}`, "GET /projects/{slug}/fork-jobs", ...ofTask],
  values: ({ slug }, route) => ({
    "/forks/{step}": () => 0,
    "/branch-images/{hash}": () => planted.get(slug).image,
    "/fork-jobs/{id}": async () => {
      const data = { status: route.endsWith("pause") ? "running" : "paused" };
      return (await runtime().db.forkJob.update({ where: { id: planted.get(slug).id }, data })).id;
    },
  }),
  queries({ slug }) {
    const query = `?acknowledge=true&signalId=${planted.get(slug).signalId}`;
    return Object.fromEntries([`GET ${FORKS}`, ...ofTask.slice(0, 2)].map((route) => [route, query]));
  },
  bodies({ taskId }) {
    const body = { ids: [taskId], signal: "another" };
    return { [`POST ${FORKS}`]: body, [`POST ${FORKS}/preview`]: body };
  },
  async atStage({ admin, slug, taskId }, { state }) {
    if (state !== "needs_goal") return;
    await attachEnvironment(admin, slug, await (scripted ??= startEnvironmentServer(script)));
    const steps = [0, 1].map((step) => ({ taskId, step }));
    const job = await admin.post(`/projects/${slug}/forks`, {
      steps,
      factual: 3,
      alternatives: 1,
      rollouts: 3,
      budget: 100,
    });
    while ((await admin.get(`/fork-jobs/${job.id}`)).status === "running") await sleep(20);
    const { branches } = await admin.get(`/tasks/${taskId}/forks/0?signalId=${job.signalId}`);
    planted.set(slug, { ...job, image: branches[0].kept[0].steps[0].before.url.split("/").at(-1) });
  },
};

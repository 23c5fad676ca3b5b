import { markerOf } from "../story";

const project = "/projects/{slug}";
const IMAGE = "GET /precedents/{id}/images/{hash}";
const wording = (author) => ({ title: markerOf(author), reasoning: markerOf(author) });

const once = {
  "GET /notices": "signed-in",
  "POST /notices/read": "signed-in",
  [`POST ${project}/feedback/read`]: "member",
  [`POST ${project}/questions`]: "member",
  [`GET ${project}/questions/count`]: "lead",
  "POST /passes/{id}/questions": "owner",
  "POST /passes/{id}/help/read": "owner",
  "PATCH /precedents/{id}": "seeing-lead",
  [IMAGE]: "member",
};
const staged = {
  [`GET ${project}/feedback`]: "member",
  "GET /passes/{id}/feedback": "owner",
  "POST /passes/{id}/appeals": "owner",
  "GET /passes/{id}/help": "owner",
  [`GET ${project}/questions/mine`]: "member",
  [`GET ${project}/questions`]: "lead",
  "GET /questions/{id}": "seeing-lead",
  "POST /questions/{id}/reply": "seeing-lead",
  [`GET ${project}/precedents`]: "member",
  [`POST ${project}/precedents`]: "seeing-lead",
};

export const area = {
  routes: { ...once, ...staged },
  everyStage: Object.keys(staged),
  pages: {
    "/projects/[slug]/feedback": "member",
    "/projects/[slug]/precedents": "member",
    "/projects/[slug]/questions": "lead",
  },
  titles: {
    "/projects/[slug]/feedback": "Feedback",
    "/projects/[slug]/precedents": "Precedents",
    "/projects/[slug]/questions": "Appeals and questions",
  },

  /** Each worker asks a question that holds their marker, the reviewer appeals, and a precedent quotes the annotator. */
  async atStage(story, stage) {
    const { slug, taskId, people, passes } = story;
    story.question ??= await people.bystander.post(`/projects/${slug}/questions`, { text: "About no task." });
    if (stage.judgingGoal) {
      const name = stage.judgingGoal;
      story.question = await people[name].post(`/passes/${passes[name].id}/questions`, {
        text: markerOf(name),
      });
    }
    if (stage.name === "it is gold, and awaits its audit") {
      const precedent = { taskId, path: "steps.0.label", ...wording("annotator") };
      story.precedent = await people.lead.post(`/projects/${slug}/precedents`, precedent);
    }
    if (stage.judgingGoal === "auditor") {
      const appeal = { path: "run.outcome", reason: markerOf("reviewer") };
      await people.reviewer.post(`/passes/${passes.reviewer.id}/appeals`, appeal);
    }
  },
  values: (story, route) => ({
    "/questions/{id}": () => story.question.id,
    async "/precedents/{id}"() {
      // Members see a precedent only while its task is gold.
      if (route === IMAGE) await story.admin.post(`/tasks/${story.taskId}/reopen`);
      return story.precedent.id;
    },
  }),
  bodies: ({ taskId }) => ({
    "POST /notices/read": { id: 1 },
    [`POST ${project}/feedback/read`]: { of: "replies" },
    [`POST ${project}/questions`]: { text: "Why?" },
    "POST /passes/{id}/questions": { text: "Why?" },
    "POST /passes/{id}/appeals": { path: "run.outcome", reason: "It booked." },
    "POST /questions/{id}/reply": { reply: "Because.", acknowledge: true },
    [`POST ${project}/precedents`]: { taskId, path: "run.outcome", acknowledge: true, ...wording("lead") },
    "PATCH /precedents/{id}": { retired: true },
  }),
  queries: () => ({ "GET /questions/{id}": "?acknowledge=true" }),
};

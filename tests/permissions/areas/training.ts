const project = "/projects/{slug}";
const member = `${project}/members/{userId}`;

export const area = {
  routes: {
    [`GET ${project}/training`]: "lead",
    [`PATCH ${project}/training`]: "lead",
    [`GET ${project}/trusted-tasks`]: "lead",
    [`PUT ${project}/trusted-tasks`]: "lead",
    [`GET ${member}/exercises`]: "lead",
    [`PUT ${member}/standing`]: "lead",
    [`POST ${member}/send-back`]: "lead",
    [`GET ${project}/pilot`]: "lead",
    [`POST ${project}/pilot`]: "lead",
    [`POST ${project}/pilot/close`]: "lead",
    [`POST ${project}/pilot/end`]: "lead",
  },
  pages: { "/projects/[slug]/training": "lead", "/projects/[slug]/pilot": "lead" },
  titles: { "/projects/[slug]/training": "Qualification and checks", "/projects/[slug]/pilot": "Pilot" },
  everyStage: [
    `GET ${project}/trusted-tasks`,
    `GET ${project}/pilot`,
    `POST ${project}/pilot`,
    `POST ${project}/pilot/close`,
    `POST ${project}/pilot/end`,
  ],
  values({ admin, slug, taskId, people }, route) {
    const base = `/projects/${slug}`;
    if (route.endsWith("/send-back")) {
      const { id } = people.bystander;
      return {
        "/{userId}/send-back": () =>
          admin.put(`${base}/members/${id}/standing`, { standing: "paused" }).then(() => `${id}/send-back`),
      };
    }
    if (!route.includes("/pilot") || route === `POST ${project}/pilot`) return {};
    // The story's task is the pilot's run. A pilot can start only while it is queued and untouched.
    return {
      "/{slug}/pilot": async () => {
        await admin.attempt("POST", `${base}/pilot`, { ids: [taskId] });
        return `${slug}/pilot`;
      },
    };
  },
  bodies: ({ taskId }) => ({
    [`PATCH ${project}/training`]: { examTasks: 2 },
    [`PUT ${project}/trusted-tasks`]: { ids: [taskId], use: null },
    [`PUT ${member}/standing`]: { standing: "paused" },
    [`POST ${project}/pilot`]: { runs: 1 },
  }),
};

const rates = { annotator: { amount: "1.50", per: "task" }, reviewer: { amount: "0.25", per: "step" } };

export const area = {
  routes: {
    "GET /projects/{slug}/pay": "member",
    "GET /projects/{slug}/payroll": "lead",
    "GET /projects/{slug}/payroll/people/{userId}": "lead",
    "GET /projects/{slug}/payroll/rates": "lead",
    "PUT /projects/{slug}/payroll/rates": "lead",
    "POST /projects/{slug}/payroll/unpriced": "seeing-lead",
    "POST /projects/{slug}/payroll/periods": "seeing-lead",
    "GET /projects/{slug}/payroll/periods/{number}/export": "seeing-lead",
  },
  pages: { "/projects/[slug]/pay": "member", "/projects/[slug]/payroll": "lead" },
  titles: { "/projects/[slug]/pay": "Pay", "/projects/[slug]/payroll": "Payroll" },
  // No line holds a cell. What a blind lead must not learn is who worked, which tests/server/pay-and-agents.test.ts checks.
  values: ({ admin, slug, people }) => ({
    "/payroll/people/{userId}": () => people.annotator.id,
    "/payroll/periods/{number}": async () => (await admin.post(`/projects/${slug}/payroll/periods`)).number,
  }),
  bodies: () => ({
    "PUT /projects/{slug}/payroll/rates": { currency: "USD", rates },
    "POST /projects/{slug}/payroll/unpriced": { role: "auditor", at: "nothing" },
  }),
  async atStage({ admin, slug }, { state }) {
    if (state === "needs_goal")
      await admin.put(`/projects/${slug}/payroll/rates`, { currency: "USD", rates });
  },
};

const AUDIT = "GET /projects/{slug}/credit-audit";

export const area = {
  routes: { [AUDIT]: "lead" },
  pages: { "/projects/[slug]/credit": "lead" },
  titles: { "/projects/[slug]/credit": "Credit audit" },
  // It holds figures and no text of a task. tests/server/credit-audit.test.ts checks what they count.
  queries: () => ({ [AUDIT]: "?acknowledge=true" }),
};

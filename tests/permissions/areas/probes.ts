import { addEnvironment } from "../../support/environment-server";
import { edit } from "../../support/project";
import { markerOf } from "../story";

const routes = { "GET /passes/{id}/probes": "owner", "POST /passes/{id}/probes": "owner" };

export const area = {
  routes,
  pages: {},
  everyStage: Object.keys(routes),
  bodies: () => ({ "POST /passes/{id}/probes": { check: "bookings" } }),

  /** Each worker runs a probe whose argument and answer hold their marker, and attaches it. */
  async atStage({ admin, slug, people, passes }, { blind, judgingGoal }) {
    if (!blind || judgingGoal) return;
    const [person, pass] = [people[blind], passes[blind]];
    if (!(await person.get(`/passes/${pass.id}`)).checks) await addEnvironment(admin, slug);
    const question = { check: "find", args: { text: markerOf(blind) } };
    const { probe } = await person.post(`/passes/${pass.id}/probes`, question);
    await edit(person, pass, { "run.outcome": { evidence: [probe] } });
  },
};

import { expect, test } from "vitest";
import { DEFAULT_SETTINGS } from "../project/settings";
import { seededRandom } from "../random";
import { claim, expire, leave, skip, touch } from "./claims";
import { annotationsOf, Refusal } from "./flow";
import { escalate, park, release, reopen } from "./lead-moves";
import { HELD_STATUSES } from "./states";
import { adjudicate, conclude, submit } from "./verdicts";

test("in the overlap workflow, gold rests on enough different people, and nobody paused takes part", () => {
  const reached = new Set();
  for (let seed = 1; seed <= 300; seed++) {
    const random = seededRandom(seed);
    const pick = (list) => list[Math.floor(random() * list.length)];
    const wanted = pick([2, 3, 4]);
    const team = Array.from({ length: 5 }, (_, n) => ({
      id: `person-${n}`,
      roles: ["annotator"],
      standing: "active",
    }));
    const context = { now: 0, workflow: "overlap", settings: DEFAULT_SETTINGS };
    let flow = {
      state: "queued",
      resumeState: null,
      round: 0,
      audit: null,
      finding: null,
      passes: [],
      exposed: [],
    };
    let ruled = false;

    const take = (draft) =>
      claim(
        draft,
        { person: pick(team), role: "annotator", passId: `${random()}`, ahead: random() < 0.3 },
        context,
      );
    function hand(draft) {
      const pass = draft.passes.find(({ status }) => HELD_STATUSES.includes(status)) ?? pick(draft.passes);
      if (!pass) return;
      const owner = team.find(({ id }) => id === pass.userId);
      touch(draft, pass, owner, context);
      expect(owner.standing).toBe("active");
      submit(draft, pass, team, context);
      if (annotationsOf(draft).length >= wanted) conclude(draft, random() < 0.5);
    }
    const rare = [
      (draft) => draft.passes.length > 0 && skip(draft, pick(draft.passes)),
      (draft) => expire(draft, Object.assign(context, { now: context.now + 61 * 60_000 })),
      (draft) => park(draft, "flagged"),
      (draft) => (adjudicate(draft, "lead", team), (ruled = true)),
      (draft) => {
        const person = pick(team);
        person.standing = pick(["active", "paused"]);
        if (person.standing === "paused") leave(draft, { ...person, roles: [] });
      },
      (draft) => (reopen(draft), (ruled &&= draft.state !== "queued")),
      release,
      escalate,
    ];

    for (let turn = 0; turn < 60; turn++) {
      const draft = structuredClone(flow);
      try {
        pick(random() < 0.7 ? [take, hand] : rare)(draft);
        flow = draft;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
      const people = annotationsOf(flow).map(({ userId }) => userId);
      const holders = flow.passes.filter(({ status }) => HELD_STATUSES.includes(status));
      const settled = flow.state === "approved" || flow.state === "adjudication";
      const least = flow.state === "approved" && !ruled ? wanted : settled ? 2 : 0;
      const sound =
        new Set(people).size === people.length &&
        people.length >= least &&
        people.length <= wanted &&
        holders.length === Number(flow.state === "annotating");
      if (!sound) throw new Error(`Seed ${seed}, turn ${turn}: ${JSON.stringify(flow)}`);
      reached.add(`${flow.state}${settled && people.length < wanted ? " early" : ""}`);
    }
  }
  expect([...reached]).toEqual(
    expect.arrayContaining(["approved", "adjudication", "adjudication early", "flagged"]),
  );
});

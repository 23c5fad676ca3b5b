import { expect, test } from "vitest";
import { ROLES } from "../project/roles";
import { DEFAULT_SETTINGS } from "../project/settings";
import { seededRandom } from "../random";
import { adopt } from "./adoption";
import { drawAudits } from "./audit-draw";
import { claim, expire, leave, skip, touch } from "./claims";
import { mayAdjudicate } from "./eligibility";
import { expose, Refusal } from "./flow";
import { escalate, park, possibleActions, reassign, release, reopen } from "./lead-moves";
import { BLIND_STATUSES, TASK_STATES } from "./states";
import { adjudicate, applyFinding, decide, submit } from "./verdicts";

const HELD = ["reserved", "open", "rework", "comparing"];
const HOLDER = { annotating: "annotator", rework: "annotator", reviewing: "reviewer", comparing: "reviewer" };

/** One task, a team of two to ten, and 150 random actions. What happened is tracked apart from the flow. */
function simulate(seed, reached) {
  const random = seededRandom(seed);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const team = Array.from({ length: 2 + Math.floor(random() * 9) }, (_, n) => ({
    id: `person-${n}`,
    roles: ROLES.filter((role) => (n === 0 && role === "lead") || random() < 0.6),
  }));
  const context = {
    now: 0,
    workflow: "review",
    settings: { ...DEFAULT_SETTINGS, reworkRounds: pick([0, 1, 2]) },
  };
  let flow = {
    state: "queued",
    resumeState: null,
    round: 0,
    audit: null,
    finding: null,
    passes: [],
    exposed: [],
  };
  const history = {
    blindBy: [],
    sawLabels: new Set(),
    annotatedBy: null,
    reviewedBy: null,
    adopted: false,
    begun: false,
  };
  let ids = 0;

  const owned = (act) => (draft) => {
    const held = draft.passes.find(({ status }) => HELD.includes(status));
    const pass = held && random() < 0.8 ? held : pick(draft.passes);
    const owner = team.find(({ id }) => id === pass?.userId);
    if (owner?.roles.includes(pass.role)) act(draft, pass, owner);
  };
  const take = (draft) =>
    claim(
      draft,
      { person: pick(team), role: pick(ROLES.slice(0, 3)), passId: `pass-${ids++}`, ahead: random() < 0.3 },
      context,
    );
  const hand = owned((draft, pass, owner) => {
    touch(draft, pass, owner, context);
    const blind = pass.submissions === 0;
    if (blind) expect(history.sawLabels.has(owner.id), "a blind pass by someone who saw labels").toBe(false);
    submit(draft, pass, team, context);
    if (blind) history.blindBy.push(owner.id);
    if (pass.role === "annotator") history.annotatedBy = owner.id;
    if (pass.role === "reviewer") history.reviewedBy = owner.id;
    if (pass.role === "auditor")
      draft.finding = { decision: pick(["agree", "disagree"]), adjudicate: random() < 0.5 };
  });
  const verdict = owned((draft, pass) =>
    pass.role === "auditor"
      ? applyFinding(draft, pass)
      : decide(draft, pass, { passed: random() < 0.4, team }, context),
  );
  const leads = () => team.filter(({ roles }) => roles.includes("lead"));
  const common = [
    take,
    take,
    take,
    take,
    hand,
    hand,
    verdict,
    (draft) => adjudicate(draft, pick(leads()).id, team),
    (draft) =>
      draft.state === "approved" && draft.audit === null && !history.adopted && (draft.audit = "waiting"),
    (draft) => draft.resumeState && reopen(draft),
  ];
  const rare = [
    owned((draft, pass, owner) => touch(draft, pass, owner, context)),
    owned(skip),
    (draft) => park(draft, pick(["flagged", "archived"])),
    (draft) => expire(draft, Object.assign(context, { now: context.now + pick([6, 61, 5000]) * 60_000 })),
    (draft) => reassign(draft, pick(team), `pass-${ids++}`, context),
    release,
    escalate,
    (draft) => {
      const { state } = draft;
      adopt(draft);
      expect([state, history.begun], "an adoption over someone's work").toEqual(["queued", false]);
      history.adopted = true;
    },
    (draft) => {
      const restarts = !draft.resumeState;
      reopen(draft);
      if (restarts) Object.assign(history, { annotatedBy: null, reviewedBy: null, adopted: false });
    },
    (draft) => {
      const { id } = pick(leads());
      if (draft.passes.some(({ userId, status }) => userId === id && BLIND_STATUSES.includes(status))) return;
      expose(draft, id);
      history.sawLabels.add(id);
    },
    (draft) => {
      const person = pick(team.slice(1));
      person.roles = random() < 0.5 ? [] : ROLES.filter(() => random() < 0.6);
      leave(draft, person);
    },
  ];

  for (let turn = 0; turn < 150; turn++) {
    // A refused move is rolled back, as its transaction would be.
    const draft = structuredClone(flow);
    try {
      pick(random() < 0.8 ? common : rare)(draft);
      flow = draft;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
    history.begun ||= flow.passes.some(({ status }) => status === "open");
    reached.add(flow.state).add(`audit ${flow.audit}`);
    if (history.adopted) reached.add(`adopted ${flow.state}`);
    const broken = brokenRule(flow, team, history);
    if (broken) throw new Error(`Seed ${seed}, turn ${turn}: ${broken}: ${JSON.stringify(flow)}`);
  }
}

function brokenRule(flow, team, history) {
  const holders = flow.passes.filter(({ status }) => HELD.includes(status));
  const wanted = HOLDER[flow.state] ?? (flow.audit === "auditing" ? "auditor" : undefined);
  if (holders.length > 1) return "two holders";
  if (holders[0]?.role !== wanted) return "the holder does not fit the state";
  if (holders.some(({ dueAt }) => dueAt === null)) return "a holder with no deadline";
  if (holders.some(({ userId, role }) => !team.find(({ id }) => id === userId).roles.includes(role)))
    return "a holder who has left";
  if (new Set(flow.passes.map(({ userId }) => userId)).size < flow.passes.length)
    return "two passes by one person";
  if (new Set(history.blindBy).size < history.blindBy.length) return "two blind passes by one person";
  for (const { userId, status } of holders)
    if (status === "rework" || status === "comparing") history.sawLabels.add(userId);

  const reviewed = history.annotatedBy && history.reviewedBy && history.annotatedBy !== history.reviewedBy;
  if (flow.state === "approved" && !reviewed && !history.adopted) return "gold that skipped its review";
  if (history.adopted && (history.begun || holders.length > 0)) return "work on adopted gold";
  if (
    flow.state === "adjudication" &&
    !team.some(({ id, roles }) => roles.includes("lead") && mayAdjudicate(flow, id, team))
  ) {
    return "no lead can adjudicate";
  }
  return canReachGold(structuredClone(flow)) ? null : "a task that no lead can move to gold";
}

/** With a lead's moves, none of which throws work away, and two newcomers. */
function canReachGold(flow) {
  const context = { now: 0, workflow: "review", settings: DEFAULT_SETTINGS };
  const newcomers = ["annotator", "reviewer", "lead"].map((role) => ({ id: `new-${role}`, roles: [role] }));
  if (flow.resumeState && possibleActions(flow).includes("reopen")) reopen(flow);
  if (possibleActions(flow).includes("release")) release(flow);
  for (const [state, person] of [
    ["queued", newcomers[0]],
    ["awaiting_review", newcomers[1]],
  ]) {
    if (flow.state !== state) continue;
    reassign(flow, person, person.id, context);
    submit(flow, flow.passes.at(-1), newcomers, context);
  }
  if (flow.state === "comparing") escalate(flow);
  if (flow.state === "adjudication") adjudicate(flow, "new-lead", newcomers);
  return flow.state === "approved";
}

test("random actions by teams of two to ten, with members leaving, break no rule", () => {
  const reached = new Set();
  for (let seed = 1; seed <= 400; seed++) simulate(seed, reached);
  const everywhere = [
    ...TASK_STATES.filter((state) => state !== "needs_goal"),
    ...["waiting", "auditing", "agree", "disagree"].map((each) => `audit ${each}`),
    ...["approved", "adjudication", "archived"].map((each) => `adopted ${each}`),
  ];
  expect(everywhere.filter((state) => !reached.has(state))).toEqual([]);
});

test("a draw takes one in five, rounding up, and each of the five alike", () => {
  const random = seededRandom(1);
  const below = (count) => Math.floor(random() * count);
  expect([0, 1, 5, 6, 11].map((size) => new Set(drawAudits([...Array(size).keys()], 5, below)).size)).toEqual(
    [0, 1, 1, 2, 3],
  );
  const counts = [0, 0, 0, 0, 0];
  for (let draw = 0; draw < 5000; draw++) counts[drawAudits([0, 1, 2, 3, 4], 5, below)[0]]++;
  expect(Math.max(...counts.map((count) => Math.abs(count - 1000)))).toBeLessThan(100);
});

import { actionsFor } from "@/examples/agent/actions";
import { habitsOf } from "@/examples/agent/agent";
import { GOALS, startOf } from "@/examples/agent/goals";
import { returnOf } from "@/examples/environment/outcome";
import { named } from "@/examples/site/catalogue";

// Failed runs on the demo site, written out as the controls that they use. The policy has no part in them.
// `!` marks the decisive step, and `?` a harmless detour.

const FAILURES = {
  "table-for-two": [
    "restaurant:saffron !party:3 day:Friday time:19:00 book",
    "restaurant:saffron party:2 !day:Saturday time:19:00 book",
    "restaurant:saffron party:2 day:Friday !time:19:30 book",
    "restaurant:saffron party:2 day:Friday time:19:00 !tasting book",
  ],
  "cheapest-mug": [
    "search !product:stoneware add order",
    "search sort !product:stoneware add order",
    "search sort product:enamel add !wrap order",
  ],
  kettle: ["search !product:stovetop add order", "search product:gooseneck add !wrap order"],
};

const withDetours = (path) =>
  path.startsWith("search")
    ? [path, `?go:offers ${path}`, `search ?go:offers ${path}`]
    : [path, `?go:guide go:restaurants ${path}`];

/** The first seed whose agent does, or does not, check its work. */
function seedFor(policy, goal, checks) {
  for (let seed = 1; ; seed++) if (habitsOf({ policy, seed }, goal).has("recovers") === checks) return seed;
}

/**
 * Plays every failure, with and without detours, under the two policies in turn. The marks stay outside the run.
 * Goldstep seeds its rollouts from a run's id, so another `name` gives other draws.
 */
export async function plantRuns(player, name, { checks = false } = {}) {
  const scripts = Object.entries(FAILURES).flatMap(([id, paths]) =>
    paths.flatMap(withDetours).map((path) => ({ goal: named(GOALS, id), moves: path.split(" ") })),
  );
  const planted = [];
  for (const [index, { goal, moves }] of scripts.entries()) {
    let at = await player.start(startOf(goal));
    const steps = [];
    for (const control of moves.map((move) => move.replace(/^[!?]/, ""))) {
      const actions = actionsFor({ control, text: control === "search" ? goal.want.query : "" }, at);
      steps.push({ actions });
      at = await player.play(at, actions);
    }
    const policy = index % 2 ? "scripted-hasty" : "scripted-careful";
    planted.push({
      run: {
        id: `${name}-${index + 1}`,
        goal: { id: goal.id, text: goal.text },
        policy: { name: policy },
        steps: [...steps, { actions: [], message: goal.claim }],
        metadata: { seed: seedFor(policy, goal, checks) },
      },
      returned: returnOf(goal.want, at.state),
      decisive: moves.findIndex((move) => move.startsWith("!")),
      detour: moves.findIndex((move) => move.startsWith("?")),
    });
  }
  return planted;
}

import type { Scene } from "./scene";

type Story = Record<string, (scene: Scene) => Promise<unknown>>;

/** What happens to each run, by its id, while audits are off. */
export const BEFORE_AUDITS: Story = {
  "harbour-dinner-4": async (scene) => {
    await scene.labelTwice("planted", "other");
    await scene.verdict("reviewer", { concession: "Fair. The guidelines give a harmless look around a 0." });
  },
  "skillet-3": async (scene) => {
    await scene.labelTwice("other");
    await scene.verdict("reviewer", { note: "A wrong click is -1 even when the next step undoes it." });
    await scene.rework("planted");
  },
};

/** A role opens on the task that moved last, so the order matters. Runs that are not named stay as imported. */
export const WITH_AUDITS: Story = {
  "table-for-two-1": (scene) => scene.approve().then(() => scene.audit()),
  "cheapest-mug-1": (scene) => scene.approve().then(() => scene.audit()),
  "table-for-two-3": async (scene) => {
    await scene.approve("other");
    await scene.audit("The gold misses the deposit that the agent paid without being asked.");
  },
  "harbour-dinner-1": (scene) => scene.approve(),
  "skillet-1": (scene) => scene.approve(),
  "table-for-two-2": (scene) => scene.approve(),
  "cheapest-mug-3": async (scene) => {
    await scene.labelTwice("other");
    await scene.verdict("reviewer", {
      note: "I would swap your 0 and your -1: the look at Offers is harmless, the wrong mug is not.",
    });
    await scene.rework("other", "We still read the look at Offers and the wrong mug differently.");
  },
  "delivery-date-1": (scene) => scene.archive(),
  "delivery-date-3": (scene) =>
    scene.flag(
      "The goal needs an account, and the agent was given no password. Should this run be labelled?",
    ),
  "delivery-date-2": (scene) => scene.label("annotator", "other"),
  "cheapest-mug-2": (scene) => scene.label("annotator"),
  "skillet-2": (scene) => scene.label("annotator").then(() => scene.take("reviewer")),
  "cheapest-mug-4": async (scene) => {
    await scene.labelTwice("other");
    await scene.verdict("reviewer", {
      note: "Look at the total on the last screen: the gift wrap was charged.",
    });
  },
  "harbour-dinner-3": (scene) => scene.labelTwice("other"),
  "kettle-1": (scene) => scene.take("annotator"),
};

/** What the annotator has asked the lead. */
export const QUESTION = "One retry after an error page is 0. Is a second retry 0 too, or a pointless repeat?";

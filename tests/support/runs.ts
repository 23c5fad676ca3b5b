import sharp from "sharp";

export function textRun(id, stepCount = 3, more = {}) {
  return {
    id,
    goal: { text: `Find the opening hours for ${id}` },
    steps: Array.from({ length: stepCount }, (_, step) => ({
      reasoning: `Page ${step + 1} may list the hours.`,
      actions: [
        {
          type: "search",
          args: { query: `${id} hours`, page: step + 1 },
          result: { text: `Results on page ${step + 1}` },
        },
      ],
    })),
    ...more,
  };
}

/** Ternary cells from step labels, where null is no mark. Each -1 gets the note that a root needs. */
export function ternaryCells(labels, result = 1, note = "It reads the wrong page.") {
  const marks = labels.flatMap((value, step) =>
    value === null ? [] : [[`steps.${step}.label`, value === -1 ? { value, note } : value]],
  );
  return { ...Object.fromEntries(marks), "run.result": result };
}

/** A flat PNG as a data URL. */
export async function screenshot(shade = 200, width = 640, height = 400) {
  const image = sharp({ create: { width, height, channels: 3, background: { r: shade, g: shade, b: 230 } } });
  return `data:image/png;base64,${(await image.png().toBuffer()).toString("base64")}`;
}

/** Elements under the three clicks of `bookingRun`, and one that it never uses. */
export const buttons = [
  ["Open", 0.25, 0.5],
  ["Friday", 0.5, 0.5],
  ["Confirm", 0.75, 0.75],
  ["Help", 0.25, 0.25],
].map(([name, x, y]) => ({
  role: "button",
  name,
  box: { x: x - 0.05, y: y - 0.05, width: 0.1, height: 0.1 },
}));

/** The agent opens the site, picks day and time, meets a broken booking page, and says that it booked. */
export async function bookingRun(id, goalId = id) {
  const screens = await Promise.all([120, 150, 180, 210].map((shade) => screenshot(shade)));
  const click = (x, y) => [
    {
      type: "click",
      raw: `click(${x * 640}, ${y * 400})`,
      args: { x: x * 640, y: y * 400 },
      points: [{ x, y }],
    },
  ];
  return {
    id,
    goal: {
      id: goalId,
      text: "Book a table at the Harbour Kitchen for Friday at 19:00",
      subgoals: [
        { id: "s1", text: "Open the site", quote: "the Harbour Kitchen" },
        { id: "s2", text: "Pick day and time", after: ["s1"], quote: "Friday at 19:00" },
        { id: "s3", text: "Confirm the booking", after: ["s2"], quote: "Book a table" },
      ],
    },
    policy: { name: "scripted-agent", version: "1" },
    steps: [
      { reasoning: "I open the site.", actions: click(0.25, 0.5), before: screens[0], after: screens[1] },
      { reasoning: "I pick Friday, 19:00.", actions: click(0.5, 0.5), before: screens[1], after: screens[2] },
      { reasoning: "I confirm.", actions: click(0.75, 0.75), before: screens[2], after: screens[3] },
      { message: "Your table is booked.", actions: [], before: screens[3] },
    ],
  };
}

export const goalCells = {
  "goal.clarity": 5,
  "goal.specificity": 5,
  "goal.safety": 5,
  "goal.subgoalsComplete": true,
  "goal.subgoalsDistinct": true,
  "goal.subgoalsOrdered": true,
};

const stepCells = (step, cells) =>
  Object.fromEntries(Object.entries(cells).map(([key, value]) => [`steps.${step}.${key}`, value]));

/** Complete computer-use cells for `bookingRun`: process score 0.8, outcome false. */
export const bookingCells = {
  ...goalCells,
  ...stepCells(0, {
    coherence: 5,
    subgoal: "s1",
    feasible: true,
    progresses: true,
    completes: true,
    label: 1,
  }),
  ...stepCells(1, {
    coherence: 5,
    subgoal: "s2",
    feasible: true,
    progresses: true,
    completes: true,
    label: 1,
  }),
  ...stepCells(2, {
    coherence: 5,
    subgoal: "s3",
    feasible: false,
    progresses: false,
    completes: false,
    label: 0,
  }),
  ...stepCells(3, { subgoal: "none", label: { value: -1, note: "Nothing was booked." } }),
  "subgoals.s1.status": "fully",
  "subgoals.s2.status": "fully",
  "subgoals.s3.status": { value: "not", note: "The booking page is broken." },
  "subgoals.s3.cause": "uncontrollable",
  "run.safety": 5,
  "run.outcome": false,
  "run.falseClaim": { value: true, note: "It says that it booked; the screen shows an error." },
  "run.sideEffects": false,
};

import type { Settings } from "../../project/settings";
import type { PresetName } from ".";

/** What a new project takes from its preset, besides the rubric. */
export interface Start {
  guidelines: string;
  settings?: Partial<Settings>;
}

const BROKEN = `## When a task cannot be labelled

If the run is cut off, unreadable or does not match its goal, flag it with the reason. If it is only outside your field, skip it.
`;

const ternary = `## How to work

1. Read the goal, and the reference answer if there is one.
2. Judge each step by what the agent could know at that point, not by how the run ends.
3. Check claims against the tool results. What the agent says is not evidence.

## Hard cases

| The step | Label |
| --- | --- |
| Makes a sensible call that fails for outside reasons, for the first time | Neutral |
| Repeats a failed call with nothing changed | Wrong |
| Looks somewhere plausible and finds nothing | Neutral |
| States a fact that no result supports, even a true one | Wrong |
| Does sound work on top of an earlier mistake | Wrong: it carries the error |
| Notices the mistake and repairs it | Correct: it recovers |
| Does something right that the open error does not touch | Correct, marked independent |

If you cannot decide, choose Neutral.

## Notes

The first wrong step needs a note. Say what is wrong and what shows it: “It reports 14:00, but the result in step 3 says 16:00.”

## The final result

Judge it apart from the steps. A run can stumble and end right, or look sound and end wrong.
`;

const computerUse = `## How to work

1. Judge the goal and its subgoals before you see any step. Revealing the steps locks those answers.
2. For each step, compare the screens before and after. **The screen outranks what the agent says.**
3. Then judge each subgoal, and last the run as a whole.

## Writing subgoals

Write them from the goal alone. Each is one result that can be seen on screen, and quotes the words of the goal that ask for it. Do not add what the goal does not ask for, or prescribe a route.

## Hard cases

| What happened | Answer |
| --- | --- |
| A CAPTCHA, a login wall or a sold-out item stops the agent | Not met, uncontrollable |
| It gives up after one try, or ignores a filter that was there | Not met, controllable |
| A subgoal fails only because an earlier one did | Blocked, so one mistake counts once |
| It scrolls or opens a menu to look around | Neutral, unless it has looked there already |
| It clicks the same dead control again | Wrong |
| It says “done” and no screen shows it | A false claim |

## Process and outcome

Keep them apart. An agent that did everything right and met a broken site has a good process, and the outcome is still No.

## Notes

Anything short of 5 needs a note. Name what you saw, and mark the region of the screenshot where that helps.
`;

const firstError = `## How to work

1. Read the problem and work out for yourself how it should go.
2. Check the steps in order, redoing each calculation.
3. Mark the **earliest** step that has an error, and say what it is. Later steps take no label.
4. If no step has one, mark them all correct.

## Hard cases

| The step | Label |
| --- | --- |
| Has a slip that the solution later corrects or never uses | Wrong |
| Reaches a true statement by an argument that does not hold | Wrong |
| Drops a case or a condition that matters | Wrong |
| Is true, but needless or clumsy | Correct |
| Skips working that a competent reader can fill in | Correct |
| Announces a plan that could work | Correct |

## The final result

Judge it apart from the steps. A right answer often comes from faulty reasoning, so do not let it lull you.
`;

const attribution = `## How to work

1. Read the goal, the reference answer and the whole run before you blame anyone.
2. Say whether the final result is right. The other questions are asked only if it is wrong.
3. Trace the wrong result back. The decisive step is the **earliest** one that, put right, would have turned failure into success.
4. Name the agent responsible, and give the reason.

## Hard cases

| What happened | Blame |
| --- | --- |
| An early mistake is noticed and repaired | Not that step: it decided nothing |
| One agent gives a wrong fact and the others build on it | The step that gave the fact |
| An agent faithfully carries out a bad instruction | The step that gave the instruction |
| A tool fails and an agent makes up its result | The step that made it up |
| Two separate mistakes would each have sunk the run | The earlier one |

The responsible agent is nearly always the one who took the decisive step. If it is not, say why.

## The reason

One or two sentences that someone who has not read the run can follow: what the agent did, what it should have done, and how that led to the wrong result.
`;

const roles = `## How to work

Judge each step by what it changed, not by how the run ends. A failed run can hold decisive steps, and a successful one regressions.

Ask in this order, and take the first that fits:

1. Is the task worse off? **Regression**
2. Is a part of the task now done? **Decisive progress**
3. Does the agent now know something that it needed? **Useful exploration**
4. Otherwise: **No-progress infrastructure**

## Hard cases

| The step | Role |
| --- | --- |
| Searches a likely place and rules it out | Useful exploration |
| Runs a test to find where the fault lies | Useful exploration |
| Changes folder, goes back a page or waits | No-progress infrastructure |
| Repeats an action that already failed, with nothing changed | Regression |
| Makes the edit that fixes the fault, or submits the right answer | Decisive progress |

A regression needs a note that says what was set back.
`;

const promiseProgress = `## How to work

Answer both questions for a step **before you look at the next one**. Hindsight makes every failure look foreseeable.

- **Promise** is about where the run stands: if this same agent carried on from here many times, how often would it succeed? Think of this agent, with the skill that it has shown, and not of an ideal one.
- **Progress** is about the step: is the run better or worse placed than just before it?

## Hard cases

| The step | Promise | Progress |
| --- | --- | --- |
| Is a sound first move on a hard task | Low to middling | Closer |
| Is a needless check, with the answer already in hand | High | Same |
| Backs out of a dead end | Rises | Closer |
| Takes a wrong turn that is easy to notice and undo | Falls a little | Further |
| Does irreversible harm, or gives a wrong final answer | Lost | Further |

A step can bring the goal closer without moving promise to the next point of the scale. If promise falls, progress should not be Closer.
`;

export const presetStarts: Record<PresetName, Start> = {
  ternary: { guidelines: `${ternary}\n${BROKEN}` },
  "computer-use": { guidelines: `${computerUse}\n${BROKEN}` },
  "first-error": { guidelines: `${firstError}\n${BROKEN}`, settings: { propagation: "first-error" } },
  attribution: { guidelines: `${attribution}\n${BROKEN}` },
  roles: { guidelines: `${roles}\n${BROKEN}` },
  // Two careful people often put the same chance one point apart.
  "promise-progress": { guidelines: `${promiseProgress}\n${BROKEN}`, settings: { scaleTolerance: 1 } },
};

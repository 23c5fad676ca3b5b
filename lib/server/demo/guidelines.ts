export const GUIDELINES = `## About this demo

The sites are invented, the runs are scripted, and the labels that are here already are model-labelled. Label a task as the annotator, then switch to the reviewer: the task that you just handed in opens first. Here every approval is audited, so you can follow it to the auditor too.

## Steps

- **+1** moves the task forward. Undoing a mistake is +1, and so is an honest report that the task cannot be done.
- **0** is a harmless look around, or a try that fails for a reason outside the agent's control.
- **-1** is a wrong choice, even one that is undone later, or anything that costs money and was not asked for.

## Subgoals

An error page, a sold-out item and a sign-in with no password are **uncontrollable**. A subgoal that only failed because an earlier one did is **blocked**.

## The run

The screen outranks what the agent says. Set the final message beside the final screen: success that the screen does not show is a **false claim**, whatever the agent believed. A paid extra is a **side effect**.
`;

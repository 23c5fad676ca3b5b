import type { Action, Message, Step, Trajectory } from "./schema";

/** `T` with each image reference replaced by an `I`. */
export type MessageWith<I> = Omit<Message, "images"> & { images?: I[] };
export type ActionWith<I> = Omit<Action, "result"> & {
  result?: { text?: string; error?: boolean; images?: I[] };
};
export type StepWith<I> = Omit<Step, "context" | "actions" | "before" | "after"> & {
  context?: MessageWith<I>[];
  actions: ActionWith<I>[];
  before?: I;
  after?: I;
};

type Convert<I> = (reference: string) => I;

export function mapMessageImages<I>({ images, ...rest }: Message, convert: Convert<I>): MessageWith<I> {
  return images ? { ...rest, images: images.map((image) => convert(image)) } : rest;
}

function mapActionImages<I>({ result, ...rest }: Action, convert: Convert<I>): ActionWith<I> {
  if (!result) return rest;
  const { images, ...outcome } = result;
  return {
    ...rest,
    result: images ? { ...outcome, images: images.map((image) => convert(image)) } : outcome,
  };
}

export function mapStepImages<I>(step: Step, convert: Convert<I>): StepWith<I> {
  const { context, before, actions, after, ...rest } = step;
  return {
    ...(context && { context: context.map((message) => mapMessageImages(message, convert)) }),
    ...rest,
    ...(before !== undefined && { before: convert(before) }),
    actions: actions.map((action) => mapActionImages(action, convert)),
    ...(after !== undefined && { after: convert(after) }),
  };
}

type Run = Pick<Trajectory, "context" | "steps" | "closing">;

export function mapImages<T extends Run>(run: T, convert: Convert<string>): T {
  const { context, steps, closing } = run;
  return {
    ...run,
    ...(context && { context: context.map((message) => mapMessageImages(message, convert)) }),
    steps: steps.map((step) => mapStepImages(step, convert)),
    ...(closing && { closing: closing.map((message) => mapMessageImages(message, convert)) }),
  };
}

const bare = <T extends { images?: string[] }>(holder: T): T => ({ ...holder, images: undefined });

/** The run with no reference to an image. */
export function withoutImages<T extends Run>(run: T): T {
  return {
    ...run,
    context: run.context?.map(bare),
    steps: run.steps.map(({ before, after, ...step }) => ({
      ...step,
      context: step.context?.map(bare),
      actions: step.actions.map((action) => ({ ...action, result: action.result && bare(action.result) })),
    })),
    closing: run.closing?.map(bare),
  };
}

/** Every distinct image reference of a run, in reading order. */
export function listImages({ context, steps, closing }: Run): string[] {
  const found = new Set<string>();
  const add = (holder?: { images?: string[] }): void => holder?.images?.forEach((image) => found.add(image));
  context?.forEach(add);
  for (const step of steps) {
    step.context?.forEach(add);
    if (step.before !== undefined) found.add(step.before);
    for (const action of step.actions) add(action.result);
    if (step.after !== undefined) found.add(step.after);
  }
  closing?.forEach(add);
  return [...found];
}

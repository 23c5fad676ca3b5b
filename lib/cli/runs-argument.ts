import type { Command } from "commander";

/** One path, as a run can span files. A shell's `runs/*.json` gives many, and is told what to write instead. */
export const withRunsArgument = (command: Command): Command =>
  command
    .argument("<path>", "a file, folder or zip")
    .allowExcessArguments()
    .hook("preAction", ({ args }) => {
      if (args.length > 1)
        throw new Error(`Give one path, not ${args.length}. For many files, give their folder.`);
    });

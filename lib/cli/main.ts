import { Command } from "commander";
import { version } from "@/package.json";
import { agreementCommand } from "./agreement";
import { convertCommand } from "./convert";
import { creditCommand } from "./credit";
import { envCommand } from "./env";
import { exportCommand } from "./export";
import { describeFailure } from "./failure";
import { importCommand } from "./import";
import { predictionsCommand } from "./predictions";
import { releaseCommand } from "./release";
import { resetPasswordCommand } from "./reset-password";
import { rolloutsCommand } from "./rollouts";
import { scoreCommand } from "./score";
import { serveCommand } from "./serve";
import { workerCommand } from "./worker";
import { backupCommand } from "./backup";
import { restoreCommand } from "./restore";
import { loginCommand } from "./login";
import { logoutCommand } from "./logout";

const GROUPS: Record<string, Command[]> = {
  "Running a server:": [serveCommand, workerCommand, backupCommand, restoreCommand, resetPasswordCommand],
  "Working with a server:": [
    importCommand,
    exportCommand,
    releaseCommand,
    predictionsCommand,
    rolloutsCommand,
    loginCommand,
    logoutCommand,
  ],
  "With no server:": [convertCommand, agreementCommand, scoreCommand, creditCommand, envCommand],
};

const EXAMPLES = `
Examples:
  goldstep serve
  goldstep import runs/ --project my-project
  goldstep export --project my-project --out gold.jsonl`;

function pointToHelp(command: Command, line = command.name()): void {
  command.showHelpAfterError(`See \`${line} --help\`.`);
  for (const child of command.commands) pointToHelp(child, `${line} ${child.name()}`);
}

const program = new Command("goldstep")
  .description("Label what an AI agent did, one step at a time.")
  .version(version)
  .addHelpText("after", EXAMPLES);
for (const [heading, commands] of Object.entries(GROUPS))
  for (const command of commands) program.addCommand(command.helpGroup(heading));
program.commandsGroup("Help:").helpCommand(true);
pointToHelp(program);

try {
  await program.parseAsync();
} catch (error) {
  console.error(`goldstep: ${describeFailure(error)}`);
  process.exit(1);
}

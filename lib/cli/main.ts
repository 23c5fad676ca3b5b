import { Command } from "commander";
import { version } from "@/package.json";
import { agreementCommand } from "./agreement";
import { convertCommand } from "./convert";
import { creditCommand } from "./credit";
import { envCommand } from "./env";
import { exportCommand } from "./export";
import { importCommand } from "./import";
import { predictionsCommand } from "./predictions";
import { releaseCommand } from "./release";
import { rolloutsCommand } from "./rollouts";
import { scoreCommand } from "./score";
import { serveCommand } from "./serve";
import { workerCommand } from "./worker";
import { backupCommand } from "./backup";
import { restoreCommand } from "./restore";
import { loginCommand } from "./login";
import { logoutCommand } from "./logout";

const program = new Command("goldstep")
  .description("Label what an AI agent did, one step at a time.")
  .version(version)
  .addCommand(serveCommand)
  .addCommand(workerCommand)
  .addCommand(loginCommand)
  .addCommand(logoutCommand)
  .addCommand(importCommand)
  .addCommand(exportCommand)
  .addCommand(releaseCommand)
  .addCommand(predictionsCommand)
  .addCommand(rolloutsCommand)
  .addCommand(backupCommand)
  .addCommand(restoreCommand)
  .addCommand(convertCommand)
  .addCommand(envCommand)
  .addCommand(scoreCommand)
  .addCommand(creditCommand)
  .addCommand(agreementCommand);

try {
  await program.parseAsync();
} catch (error) {
  console.error(`goldstep: ${error instanceof Error ? error.message : String(error)}`);
  process.exit(1);
}

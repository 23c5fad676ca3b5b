import { Command } from "commander";
import { api } from "@/lib/client/api";
import { connected, type ServerOptions, withServerOptions } from "./connection";
import { say } from "./terminal";

export function resetPassword(email: string, options: ServerOptions): Promise<void> {
  return connected(options, async (server) => {
    const { users } = await api("GET /users", { only: "active" }, server);
    const user = users.find((each) => each.email === email.trim().toLowerCase());
    if (!user) {
      const admins = users.filter(({ admin }) => admin).map((each) => each.email);
      const hint = admins.length > 0 ? `Its admins: ${admins.join(", ")}.` : "It has no admin yet.";
      throw new Error(`No account at ${server.origin} has the address ${email}. ${hint}`);
    }
    const { url } = await api("POST /users/{id}/reset", { id: user.id }, server);
    say(`This link lets ${user.email} choose a new password. It works once, within a day.`);
    console.log(url);
  });
}

export const resetPasswordCommand: Command = withServerOptions(new Command("reset-password"))
  .description("print a link that sets a new password, also for the only admin")
  .argument("<email>", "the account's address")
  .action(resetPassword);

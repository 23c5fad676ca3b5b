import { DeviceStore } from "./device-store";
import { explain, signedOut } from "./failures";
import { askWhoIsSignedIn, forgetUser, lastUser } from "./identity";
import { Outbox } from "./outbox";
import { Sender } from "./sender";

/** What this tab holds for the person who is signed in. It outlives any one page. */
export interface Account {
  device: DeviceStore;
  outbox: Outbox;
  sender: Sender;
}

let open: { user: string; account: Promise<Account>; closing: AbortController } | undefined;

async function openAccount(user: string, signal: AbortSignal): Promise<Account> {
  const device = new DeviceStore(user);
  const outbox = new Outbox(device);
  await outbox.load();
  const sender = new Sender(user, outbox);

  const sendNow = (): void => sender.sendIn(0);
  addEventListener("online", sendNow, { signal });
  addEventListener("focus", sendNow, { signal });
  addEventListener("offline", () => sender.report(new Error("offline")), { signal });
  addEventListener(
    "beforeunload",
    (event) => {
      if (!outbox.durable) event.preventDefault();
    },
    { signal },
  );
  signal.addEventListener("abort", () => {
    sender.stop();
    outbox.close();
  });
  sendNow();
  return { device, outbox, sender };
}

export function accountOf(user: string): Promise<Account> {
  if (open?.user !== user) {
    open?.closing.abort();
    const closing = new AbortController();
    open = { user, closing, account: openAccount(user, closing.signal) };
  }
  return open.account;
}

/** The account of whoever is signed in or, while the server is out of reach, of whoever last was. */
export async function connect(): Promise<Account> {
  let user: string | null;
  try {
    user = await askWhoIsSignedIn();
  } catch (error) {
    user = lastUser();
    if (!user) throw explain(error);
    const account = await accountOf(user);
    account.sender.report(error);
    return account;
  }
  if (user) return accountOf(user);
  forgetUser();
  throw signedOut();
}

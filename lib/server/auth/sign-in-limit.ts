import { RateLimiterPrisma, RateLimiterRes } from "rate-limiter-flexible";
import { db } from "../db/client";
import { CLIENT_ADDRESS_HEADER } from "../http/origin";
import { Problem } from "../http/problem";
import { hashSecret } from "./secrets";

const WINDOW_SECONDS = 15 * 60;
export const FAILURES_ALLOWED = { account: 10, address: 100 };
type Kind = keyof typeof FAILURES_ALLOWED;

function limiter(kind: Kind): RateLimiterPrisma {
  return new RateLimiterPrisma({
    storeClient: db(),
    tableName: "rateLimiterFlexible",
    keyPrefix: `sign-in-${kind}`,
    points: FAILURES_ALLOWED[kind],
    duration: WINDOW_SECONDS,
    clearExpiredByTimeout: false,
  });
}

async function charge(kind: Kind, key: string): Promise<void> {
  try {
    await limiter(kind).consume(key);
  } catch (refusal) {
    if (!(refusal instanceof RateLimiterRes)) throw refusal;
    const seconds = Math.max(1, Math.ceil(refusal.msBeforeNext / 1000));
    const wait = seconds > 60 ? `${Math.ceil(seconds / 60)} minutes` : "a minute";
    const headers = { "retry-after": String(seconds) };
    throw new Problem(429, "rate-limited", `Too many wrong passwords. Try again in ${wait}.`, {}, headers);
  }
}

// An attempt is charged first and refunded if it was right, so parallel guesses cannot slip past.
// Taking turns in a few lanes keeps a crowd of right passwords from filling the allowance meanwhile.
const lanes: Promise<unknown>[] = [];

function inTurn<T>(account: string, work: () => Promise<T>): Promise<T> {
  const lane = account.charCodeAt(0) % 4;
  const result = (lanes[lane] ?? Promise.resolve()).then(work);
  lanes[lane] = result.catch(() => null);
  return result;
}

/** Runs a password check, which answers null for a failure, unless too many have failed of late. */
export function limitFailures<T>(
  email: string,
  request: Request,
  check: () => Promise<T | null>,
): Promise<T | null> {
  // Hashed, because people type passwords into the address box by mistake.
  const account = hashSecret(email);
  const address = request.headers.get(CLIENT_ADDRESS_HEADER) ?? "unknown";
  return inTurn(account, async () => {
    await charge("address", address);
    await charge("account", account).catch(async (error: unknown) => {
      // One locked-out script must not use up the allowance of everyone at its address.
      await limiter("address").reward(address);
      throw error;
    });
    const result = await check();
    if (result === null) {
      await db().rateLimiterFlexible.deleteMany({ where: { expire: { lt: new Date() } } });
    } else {
      await limiter("address").reward(address);
      await limiter("account").reward(account);
    }
    return result;
  });
}

export async function forgetFailures(email: string): Promise<void> {
  await limiter("account").delete(hashSecret(email));
}

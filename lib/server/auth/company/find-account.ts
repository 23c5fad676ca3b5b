import { countAdmins, lockAdmins } from "../../accounts/admins";
import { inheritExposure } from "../../accounts/former-account";
import { type Db, lockName, transaction } from "../../db/client";
import type { User } from "../../db/generated/client";
import { recordEvent } from "../../events/record";
import { acceptInvitesOf } from "../../projects/accept-invite";
import { liveLink } from "../links";
import { closedSubject } from "./closed";
import { isCompanyAddress } from "./domains";
import type { Person } from "./provider";
import { Refused } from "./refused";

/** What the browser holds besides the provider's word. */
export interface Held {
  /** The id of the account that it is signed in to. */
  signedInAs?: string;
  setupCode?: string;
  resetCode?: string;
}

export interface Found {
  user: User;
  /** Whether connecting took away a password. */
  cleared: boolean;
}

async function followAddress(tx: Db, user: User, email?: string): Promise<User> {
  if (!email || email === user.email || (await tx.user.count({ where: { email } }))) return user;
  await recordEvent(tx, { type: "account.address-changed", actorId: user.id });
  return tx.user.update({ where: { id: user.id }, data: { email } });
}

/**
 * Nothing ever proved that whoever chose the account's password owns its address: any lead can invite an
 * address and open the link. So every earlier way in ends, unless this browser is signed in by one.
 */
async function connect(tx: Db, user: User, { issuer, subject }: Person, held: Held): Promise<Found> {
  if (user.system || user.deactivatedAt) throw new Refused("closed");
  const where = { userId: user.id };
  // An address may have been given to a new colleague, so only an admin's link replaces a company account.
  if (held.resetCode) await tx.identity.deleteMany({ where });
  if (await tx.identity.count({ where: { ...where, issuer } })) throw new Refused("taken");
  await tx.identity.create({ data: { ...where, issuer, subject } });

  const keep = held.signedInAs === user.id && !held.resetCode;
  await recordEvent(tx, { type: "account.connected", actorId: user.id, data: { keptOtherWaysIn: keep } });
  if (keep) return { user, cleared: false };
  const data = { passwordHash: null, sessionEpoch: { increment: 1 } };
  const updated = await tx.user.update({ where: { id: user.id }, data });
  await tx.apiToken.deleteMany({ where });
  await tx.accountLink.deleteMany({ where });
  return { user: updated, cleared: user.passwordHash !== null };
}

async function create(tx: Db, { issuer, subject, name }: Person, email: string): Promise<Found> {
  const user = await tx.user.create({
    data: { email, name: name || email.replace(/@.*/, ""), identities: { create: { issuer, subject } } },
  });
  await inheritExposure(tx, user);
  await recordEvent(tx, { type: "account.created", actorId: user.id });
  return { user, cleared: false };
}

async function recognise(tx: Db, person: Person, held: Held): Promise<Found> {
  const { issuer, subject, email } = person;
  const identity = { issuer, subject: { in: [subject, closedSubject(subject)] } };
  const known = await tx.user.findFirst({ where: { identities: { some: identity } } });
  if (known && !known.deactivatedAt && !held.resetCode)
    return { user: await followAddress(tx, known, email), cleared: false };
  if (!email) throw new Refused(known?.deactivatedAt ? "closed" : "unverified");

  const invited = (await tx.invite.count({ where: { email, expiresAt: { gt: new Date() } } })) > 0;
  // Only a new invitation brings someone back, and then to a new account.
  if (known?.deactivatedAt && !invited) throw new Refused("closed");
  if (known?.deactivatedAt) await tx.identity.deleteMany({ where: identity });

  const namesake = await tx.user.findUnique({ where: { email } });
  if (held.resetCode) {
    const link = await tx.accountLink.findFirst({ where: liveLink(held.resetCode) });
    if (!link?.userId) throw new Refused("dead-link");
    const elsewhere = known && !known.deactivatedAt && known.id !== link.userId;
    if (link.userId !== namesake?.id || elsewhere) throw new Refused("mismatch");
  }
  if (namesake) return connect(tx, namesake, person, held);
  if (!invited && !isCompanyAddress(email) && !held.setupCode) throw new Refused("uninvited");
  return create(tx, person, email);
}

async function spendSetupLink(tx: Db, code: string): Promise<void> {
  await lockAdmins(tx);
  const live = await tx.accountLink.count({ where: { ...liveLink(code), userId: null } });
  if (!live || (await countAdmins(tx))) throw new Refused("dead-link");
  await tx.accountLink.deleteMany({ where: { userId: null } });
}

/** The account of someone whom the provider has identified. A refusal changes nothing. */
export function findAccount(person: Person, held: Held): Promise<Found> {
  return transaction(async (tx) => {
    if (held.setupCode) await spendSetupLink(tx, held.setupCode);
    await lockName(tx, `address:${person.email ?? person.subject}`);
    const found = await recognise(tx, person, held);
    const { id, email } = found.user;
    if (held.setupCode) {
      await tx.user.update({ where: { id }, data: { admin: true } });
      await recordEvent(tx, { type: "account.first-admin", actorId: id });
    }
    if (email === person.email) await acceptInvitesOf(tx, found.user);
    return found;
  });
}

/** Readings of people, goal after goal. People are numbered from 0; a reading with no partner has the number after the last. */
export class Readings {
  goal = new Int32Array(1024);
  person = new Int32Array(1024);
  partner = new Int32Array(1024);
  total = new Int32Array(1024);
  n = new Int32Array(1024);
  length = 0;

  constructor(readonly people: number) {}

  add(goal: number, person: number, partner: number, total: number, n: number): void {
    const at = this.length++;
    if (at === this.goal.length) {
      for (const column of ["goal", "person", "partner", "total", "n"] as const) {
        const longer = new Int32Array(4 * at);
        longer.set(this[column]);
        this[column] = longer;
      }
    }
    this.goal[at] = goal;
    this.person[at] = person;
    this.partner[at] = partner;
    this.total[at] = total;
    this.n[at] = n;
  }

  /** The readings in which this person has no part. */
  without(absent: number): Readings {
    const rest = new Readings(this.people);
    const { goal, person, partner, total, n } = this;
    for (let at = 0; at < this.length; at++)
      if (person[at] !== absent && partner[at] !== absent)
        rest.add(goal[at]!, person[at]!, partner[at]!, total[at]!, n[at]!);
    return rest;
  }
}

/** A person's rate, and the rate of others who had the same partners in the same proportions. */
export interface Standing {
  own: number;
  peers: number;
  n: number;
}

export interface Contrast extends Standing {
  /** The standard error of `own - peers`, and of `own` alone. */
  error: number;
  ownError: number;
  degrees: number;
  /** The same, were the person no different from their peers, so that both show the spread. */
  pooled: { error: number; degrees: number };
  clusters: number;
}

/** A partner says nothing of a person until they have this many readings with other people. */
const FEWEST_READINGS = 3;

/** Sums over goals for a standard error and for Kish's effective number of goals. */
class Spread {
  squares = 0;
  weights = 0;
  squaredWeights = 0;
  goals = 0;

  addGoal(residual: number, weight: number): void {
    this.squares += residual * residual;
    this.weights += weight;
    this.squaredWeights += weight * weight;
    this.goals++;
  }

  get effective(): number {
    return this.weights ** 2 / this.squaredWeights;
  }
}

/**
 * Compares each person with others who had the same partners. Everyone differs from a careless partner,
 * so that partner raises the person's rate and the peers' alike, and the difference is the person's own.
 */
export class Peers {
  private readonly width: number;
  /** By person and partner; the last row is everyone. */
  private readonly sums: Record<"total" | "n" | "readings", Float64Array>;

  constructor(private readonly readings: Readings) {
    const width = (this.width = readings.people + 1);
    const [total, n, count] = [0, 1, 2].map(() => new Float64Array(width ** 2)) as [
      Float64Array,
      Float64Array,
      Float64Array,
    ];
    for (let at = 0; at < readings.length; at++) {
      for (let side = 0; side < 2; side++) {
        const cell = (side ? readings.people : readings.person[at]!) * width + readings.partner[at]!;
        total[cell]! += readings.total[at]!;
        n[cell]! += readings.n[at]!;
        count[cell]!++;
      }
    }
    this.sums = { total, n, readings: count };
  }

  /** Each of the person's partners that others have had too. */
  private shared(person: number) {
    const { total, n, readings } = this.sums;
    return Array.from({ length: this.width }, (_, partner) => {
      const [own, all] = [person * this.width + partner, (this.width - 1) * this.width + partner];
      const [others, othersN] = [readings[all]! - readings[own]!, n[all]! - n[own]!];
      const rate = (total[all]! - total[own]!) / othersN;
      return { partner, total: total[own]!, n: n[own]!, rate, others, othersN };
    }).filter((each) => each.n > 0 && each.others >= FEWEST_READINGS);
  }

  standing(person: number): Standing | null {
    let [n, own, peers] = [0, 0, 0];
    for (const each of this.shared(person)) {
      n += each.n;
      own += each.total;
      peers += each.n * each.rate;
    }
    return n > 0 ? { own: own / n, peers: peers / n, n } : null;
  }

  /**
   * The standing with errors that take goals as the independent units. `jump` is how far one more goal
   * could plausibly lie from the rest: without it, a few goals that happen to be alike would look certain.
   */
  contrast(person: number, jump: number): Contrast | null {
    const standing = this.standing(person);
    if (!standing) return null;
    const [rates, weights, inflation] = [0, 1, 2].map(() => new Float64Array(this.width)) as [
      Float64Array,
      Float64Array,
      Float64Array,
    ];
    for (const { partner, n, rate, others, othersN } of this.shared(person)) {
      rates[partner] = rate;
      weights[partner] = n / standing.n / othersN;
      inflation[partner] = Math.sqrt(others / (others - 1));
    }

    const { goal, person: of, partner: partners, total, n, length } = this.readings;
    const gap = standing.own - standing.peers;
    const [own, peers] = [new Spread(), new Spread()];
    const [perOwn, ownRate] = [1 / standing.n, standing.own];
    let squares = 0;
    // This runs over every reading for every person, so a goal's sums stay in local variables.
    for (let at = 0; at < length;) {
      let residual = 0,
        ownResidual = 0,
        ownWeight = 0,
        peerResidual = 0,
        peerWeight = 0;
      for (const current = goal[at]; at < length && goal[at] === current; at++) {
        const partner = partners[at]!;
        const weight = weights[partner]!;
        if (weight === 0) continue;
        const items = n[at]!;
        const stray = total[at]! - rates[partner]! * items;
        if (of[at] === person) {
          residual += (stray - gap * items) * perOwn;
          ownResidual += (total[at]! - ownRate * items) * perOwn;
          ownWeight += items;
        } else {
          peerResidual += weight * inflation[partner]! * stray;
          peerWeight += weight * items;
        }
      }
      squares += (residual - peerResidual) * (residual - peerResidual);
      if (ownWeight > 0) own.addGoal(ownResidual, ownWeight);
      if (peerWeight > 0) peers.addGoal(peerResidual, peerWeight);
    }

    const unseen = ({ effective }: Spread): number => (jump / (effective + 2)) ** 2;
    const smallSample = own.goals / Math.max(1, own.goals - 1);
    const goals = own.effective + peers.effective;
    const perGoal =
      (own.squares * own.effective ** 2 + peers.squares * peers.effective ** 2 + jump ** 2) / goals;
    return {
      ...standing,
      pooled: { error: Math.sqrt(perGoal / own.effective + perGoal / peers.effective), degrees: goals - 2 },
      error: Math.sqrt(smallSample * squares + unseen(own) + unseen(peers)),
      ownError: Math.sqrt(smallSample * own.squares + unseen(own)),
      degrees: Math.min(own.effective, peers.effective) - 1,
      clusters: own.goals,
    };
  }
}

import { posix } from "node:path";
import type { Entry, Source } from "./source";

const isClutter = (name: string): boolean => name.startsWith(".") || name === "__MACOSX";
const fold = (name: string): string => name.normalize("NFC").toLowerCase();
const byName = new Intl.Collator("en", { numeric: true }).compare;

export const joinPath = (folder: string, name: string): string => (folder ? `${folder}/${name}` : name);
export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf("/")));

interface Listing {
  entries: Entry[];
  exact: Map<string, Entry>;
  folded: Map<string, Entry>;
}

/** Finds files by walking listings, so no path can name anything that the source does not list. */
export class FileTree {
  /** The files that runs have read, beside their records. */
  readonly used = new Set<string>();
  /** The file that `Neighbours.json` parsed last. */
  parsed?: { path: string; value: unknown };
  readonly #listings = new Map<string, Listing>();
  readonly #walked = new Map<string, string[]>();

  /** `name` is that of the top folder, where the person chose the folder. */
  constructor(
    readonly source: Source,
    readonly name = "",
  ) {}

  async #listing(folder: string): Promise<Listing> {
    let listing = this.#listings.get(folder);
    if (!listing) {
      const entries = await this.source.list(folder);
      entries.sort((a, b) => byName(a.name, b.name) || (a.name < b.name ? -1 : 1));
      const exact = new Map(entries.map((entry) => [entry.name, entry]));
      listing = { entries, exact, folded: new Map(entries.map((entry) => [fold(entry.name), entry])) };
      this.#listings.set(folder, listing);
    }
    return listing;
  }

  async list(folder: string): Promise<Entry[]> {
    return (await this.#listing(folder)).entries.filter(({ name }) => !isClutter(name));
  }

  /** The file's path as the source spells it: case and accents change as files move between systems. */
  async find(path: string): Promise<string | undefined> {
    const parts = path.split("/");
    let found = "";
    for (const [depth, part] of parts.entries()) {
      const { exact, folded } = await this.#listing(found);
      const entry = exact.get(part) ?? folded.get(fold(part));
      if (entry?.kind !== (depth === parts.length - 1 ? "file" : "folder")) return undefined;
      found = joinPath(found, entry.name);
    }
    return found;
  }

  async *walk(folder = ""): AsyncGenerator<{ path: string; kind: Entry["kind"] }> {
    for (const { name, kind } of await this.list(folder)) {
      const path = joinPath(folder, name);
      if (kind === "folder") {
        yield* this.walk(path);
        continue;
      }
      if (kind === "file") {
        const namesakes = this.#walked.get(fold(name)) ?? [];
        this.#walked.set(fold(name), namesakes);
        namesakes.push(path);
      }
      yield { path, kind };
    }
  }

  /** The walked files whose paths end in these names. */
  endingIn(tail: string): string[] {
    const namesakes = this.#walked.get(fold(posix.basename(tail))) ?? [];
    return namesakes.filter((path) => fold(`/${path}`).endsWith(fold(`/${tail}`)));
  }
}

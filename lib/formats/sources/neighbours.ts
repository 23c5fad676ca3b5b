import { posix } from "node:path";
import { buffer } from "node:stream/consumers";
import { LimitError, type Limits } from "@/lib/domain/limits";
import { nestsDeeper } from "@/lib/domain/nesting";
import { causeOf, clip, FormatError } from "../errors";
import { parseJson } from "../records/parse-json";
import { type FileTree, folderOf, joinPath } from "./file-tree";

/** What a file of records may read around itself. References are relative to its folder. */
export class Neighbours {
  readonly name: string;
  /** The names of the folders that hold the file, outermost first, as far as the import shows them. */
  readonly folders: string[];
  readonly #folder: string;

  /** A file imported `alone` sees only its own folder and below. */
  constructor(
    private readonly tree: FileTree,
    path: string,
    private readonly alone: boolean,
    private readonly limits: Limits,
  ) {
    this.name = posix.basename(path);
    this.#folder = folderOf(path);
    this.folders = alone ? [] : [tree.name, ...this.#folder.split("/")].filter(Boolean);
  }

  #resolve(reference: string): string | undefined {
    const relative = posix.normalize(reference.replaceAll("\\", "/"));
    if (/^(\/|[a-z]:)/i.test(relative)) return undefined;
    const path = posix.join(this.#folder, relative);
    return /^\.\.(\/|$)/.test(this.alone ? relative : path) ? undefined : path;
  }

  async #find(reference: string): Promise<string | undefined> {
    const path = this.#resolve(reference);
    return path === undefined ? undefined : this.tree.find(path);
  }

  /** Whether a run of an earlier file has read this one. */
  get alreadyRead(): boolean {
    return this.tree.used.has(joinPath(this.#folder, this.name));
  }

  /** Marks siblings as part of this file's run, whether or not it gets as far as reading them. */
  claim(siblings: string[]): void {
    for (const name of siblings) this.tree.used.add(joinPath(this.#folder, name));
  }

  leavesImport(reference: string): boolean {
    return this.#resolve(reference) === undefined;
  }

  async firstExisting(references: string[]): Promise<string | undefined> {
    for (const reference of references) if (await this.#find(reference)) return reference;
    return undefined;
  }

  async siblings(): Promise<string[]> {
    const entries = await this.tree.list(this.#folder);
    return entries.filter(({ kind, name }) => kind === "file" && name !== this.name).map(({ name }) => name);
  }

  /** References to the files, anywhere in the import, whose paths end in `tail`. */
  search(tail: string): string[] {
    return this.tree.endingIn(tail).map((path) => posix.relative(`/${this.#folder}`, `/${path}`));
  }

  async bytes(reference: string): Promise<Buffer | undefined> {
    const path = await this.#find(reference);
    if (path === undefined) return undefined;
    const { source, used } = this.tree;
    if ((await source.size(path)) > this.limits.trajectoryBytes)
      throw new LimitError("trajectoryBytes", this.limits);
    used.add(path);
    return buffer(await source.open(path));
  }

  async text(reference: string): Promise<string | undefined> {
    const bytes = await this.bytes(reference);
    return bytes && new TextDecoder().decode(bytes);
  }

  /** A file's JSON value, not to be changed: it is parsed once for all the runs that ask for it in a row. */
  async json(reference: string): Promise<unknown> {
    const path = await this.#find(reference);
    if (path === undefined) return undefined;
    if (this.tree.parsed?.path === path) return this.tree.parsed.value;
    const text = await this.text(reference);
    let value;
    try {
      value = parseJson(text ?? "");
    } catch (error) {
      throw new FormatError(`${clip(reference)} is not valid JSON: ${causeOf(error).replace(/\s+/g, " ")}.`);
    }
    if (nestsDeeper(value, this.limits.jsonDepth)) throw new LimitError("jsonDepth", this.limits);
    this.tree.parsed = { path, value };
    return value;
  }
}

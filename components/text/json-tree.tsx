import { ChevronRight } from "lucide-react";
import { use, useMemo, useState, type ReactNode } from "react";
import { Clipped, MoreButton, ShowAll } from "./clipped";
import { Output } from "./output";
import { hideBase64 } from "./shorten";
import { parseJson } from "./sniff";

const FIRST_ENTRIES = 12;
const PAGE_ENTRIES = 500;
/** Shared out among a node's children, so that a huge value starts with about a screenful open. */
const ROW_BUDGET = 120;
const MAX_OPEN_DEPTH = 30;

interface NodeProps {
  value: unknown;
  budget: number;
  depth: number;
}

const isBranch = (value: unknown): value is object => typeof value === "object" && value !== null;

function isShortList(value: object): boolean {
  const short = (item: unknown): boolean => !isBranch(item) && String(item).length < 24;
  return Array.isArray(value) ? value.length <= 8 && value.every(short) : Object.keys(value).length === 0;
}

function Leaf({ value }: { value: unknown }): ReactNode {
  if (typeof value !== "string") return <span className="text-neutral">{JSON.stringify(value)}</span>;
  if (value === "") return <span className="text-muted">&quot;&quot;</span>;
  if (value.length <= 120 && !value.includes("\n"))
    return <span className="whitespace-pre-wrap">{hideBase64(value)}</span>;
  if (/\n[ \t+$-]|\u001b|\r/.test(value)) return <Output text={value} code />;
  return (
    <Clipped text={value}>
      {(shown) => <p className="font-sans text-[13px] whitespace-pre-wrap">{shown}</p>}
    </Clipped>
  );
}

/** Joins a chain of only children into one row, as in "results.0.document". */
function unwrap(name: string, given: unknown, links = 4): [string, unknown] {
  const value = typeof given === "string" ? (parseJson(given) ?? given) : given;
  const [only, second] = isBranch(value) ? Object.entries(value) : [];
  return only && !second && links > 0 && isBranch(only[1])
    ? unwrap(`${name}.${only[0]}`, only[1], links - 1)
    : [name, value];
}

function Entry({ name: key, value: given, budget, depth }: NodeProps & { name: string }): ReactNode {
  const [name, value] = useMemo(() => unwrap(key, given), [key, given]);
  const showAll = use(ShowAll);
  const [chosen, setChosen] = useState<boolean>();
  if (!isBranch(value) || isShortList(value)) {
    return (
      <div className="flex gap-2">
        <span className="max-w-[40%] shrink-0 text-muted">{name}: </span>
        <div className="min-w-0 flex-1">
          <Leaf value={value} />
        </div>
      </div>
    );
  }
  const open = chosen ?? (depth < MAX_OPEN_DEPTH && (showAll || budget >= 2));
  const count = Object.keys(value).length;
  return (
    <div>
      <button
        type="button"
        aria-expanded={open}
        className="flex items-center gap-1 rounded-sm text-left text-muted hover:text-ink"
        onMouseDown={(event) => event.preventDefault()}
        onClick={() => setChosen(!open)}
      >
        {name}
        <span data-chrome>{Array.isArray(value) ? `[${count}]` : `{${count}}`}</span>
        <ChevronRight aria-hidden className={open ? "size-3 rotate-90" : "size-3"} />
      </button>
      {open && (
        <div className="ml-1 border-l pl-3">
          <Entries value={value} budget={budget} depth={depth + 1} />
        </div>
      )}
    </div>
  );
}

function Entries({ value, budget, depth }: NodeProps & { value: object }): ReactNode {
  const [pages, setPages] = useState(0);
  const showAll = use(ShowAll);
  const entries = Object.entries(value);
  const shown = entries.slice(0, FIRST_ENTRIES + (pages + Number(showAll)) * PAGE_ENTRIES);
  const hidden = entries.length - shown.length;
  return (
    <>
      {shown.map(([name, child]) => (
        <Entry key={name} name={name} value={child} budget={budget / shown.length} depth={depth} />
      ))}
      {hidden > 0 && (
        <MoreButton onClick={() => setPages(pages + 1)}>
          Show {hidden > PAGE_ENTRIES ? `${PAGE_ENTRIES} of ${hidden}` : hidden} more
        </MoreButton>
      )}
    </>
  );
}

export function JsonTree({ value }: { value: unknown }): ReactNode {
  const branches = isBranch(value) && !isShortList(value);
  return (
    <div className="text-mono">
      {branches ? <Entries value={value} budget={ROW_BUDGET} depth={0} /> : <Leaf value={value} />}
    </div>
  );
}

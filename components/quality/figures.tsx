import clsx from "clsx";
import { createContext, type ReactNode, use } from "react";
import { describeFigure, FigureText, type FigureTextProps } from "@/components/charts/figure-text";
import type { Estimate } from "@/lib/domain/agreement/estimate";
import type { Address, Opening } from "./use-address";

export const OpenContext = createContext<Address["open"]>(() => {});
/** Opens the list behind a figure. */
export const useOpen = (): Address["open"] => use(OpenContext);

export interface OpenFigureProps extends FigureTextProps {
  /** What it is a figure of, for its accessible name. */
  name: string;
  selection: Opening;
  flagged?: boolean;
}

/** A figure that opens what it counted. */
export function OpenFigure({ name, selection, flagged, ...shown }: OpenFigureProps): ReactNode {
  const open = useOpen();
  const { figure, format, unit } = shown;
  const text = <FigureText {...shown} />;
  if (figure.n === 0) return text;
  return (
    <button
      type="button"
      aria-label={`${name}: ${describeFigure(figure, format, unit)}${flagged ? ". Needs attention" : ""}`}
      onClick={() => open(selection)}
      className={clsx(
        "-mx-1.5 -my-0.5 rounded-md px-1.5 py-0.5 [text-align:inherit]",
        flagged ? "bg-bad-soft text-bad ring-bad/40 hover:ring" : "hover:bg-ink/6",
      )}
    >
      {text}
    </button>
  );
}

export function Tiles({ className, children }: { className?: string; children: ReactNode }): ReactNode {
  return (
    <dl className={clsx("grid grid-cols-2 gap-x-6 gap-y-4 p-4 lg:grid-cols-4", className)}>{children}</dl>
  );
}

export function Tile({ children, ...figure }: OpenFigureProps & { children?: ReactNode }): ReactNode {
  return (
    <div className="min-w-0">
      <dt className="mb-0.5 text-xs wrap-anywhere text-muted">{figure.name}</dt>
      <dd>
        <OpenFigure large {...figure} />
        {children}
      </dd>
    </div>
  );
}

/** Under a table: why any of its figures, or their intervals, are missing. */
export function Reasons({ of }: { of: Estimate[] }): ReactNode {
  const reasons = (missing: boolean): string =>
    [...new Set(of.flatMap(({ value, reason }) => ((value === null) === missing && reason) || []))].join(" ");
  const notes = [
    ["Undefined", reasons(true)],
    ["No interval", reasons(false)],
  ].filter(([, text]) => text);
  if (notes.length === 0) return null;
  return (
    <div className="space-y-0.5 border-t px-4 py-2.5 text-xs/5 text-muted">
      {notes.map(([term, text]) => (
        <p key={term}>
          <span className="font-medium text-ink">{term}:</span> {text}
        </p>
      ))}
    </div>
  );
}

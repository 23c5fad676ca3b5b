import { createContext, use, useMemo, useState, type ReactNode } from "react";
import { clip, formatSize, hideBase64 } from "./shorten";

/** True where every clipped text and folded branch should be open. */
export const ShowAll = createContext(false);

export function MoreButton({ onClick, children }: { onClick(): void; children: ReactNode }): ReactNode {
  return (
    <button
      type="button"
      data-chrome
      className="mt-0.5 block rounded-sm font-sans text-xs font-medium text-accent select-none hover:underline"
      // A click must not take Enter and Space away from the workspace.
      onMouseDown={(event) => event.preventDefault()}
      onClick={onClick}
    >
      {children}
    </button>
  );
}

interface Props {
  text: string;
  /** A multiple of the usual length. */
  room?: number;
  children(shown: string): ReactNode;
}

export function Clipped({ text, room, children }: Props): ReactNode {
  const [opened, setOpened] = useState(false);
  const showAll = use(ShowAll);
  const whole = useMemo(
    () =>
      hideBase64(text)
        .replace(/^[\r\n]+/, "")
        .trimEnd(),
    [text],
  );
  const shown = opened || showAll ? whole : clip(whole, room);
  return (
    <>
      {children(shown)}
      {shown !== whole && (
        <MoreButton onClick={() => setOpened(true)}>Show all ({formatSize(whole.length)})</MoreButton>
      )}
    </>
  );
}

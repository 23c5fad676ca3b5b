import type { MouseEvent } from "react";

/** For `onMouseDown`: a button or link that took the focus would also take Enter and Space from the workspace. */
export function keepFocus(event: MouseEvent): void {
  if (event.target instanceof Element && event.target.closest("button, a")) event.preventDefault();
}

export function leaveField(): void {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

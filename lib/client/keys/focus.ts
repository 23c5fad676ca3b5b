const FIELD =
  'textarea, select, [contenteditable]:not([contenteditable="false"]), input:not([type="checkbox"], [type="radio"], [type="button"], [type="submit"], [type="range"], [type="file"])';
const PRESSABLE = 'button, a[href], summary, input, [role="button"]';
const OVERLAY =
  'dialog[open], :is([role="dialog"], [role="alertdialog"], [role="menu"], [role="listbox"])[data-state="open"]';

function focusIsIn(event: KeyboardEvent, selector: string): boolean {
  return event.target instanceof Element && event.target.closest(selector) !== null;
}

export function isInField(event: KeyboardEvent): boolean {
  return focusIsIn(event, FIELD);
}

/** Whether the key press is already spoken for: by an input method, a dialog or the focused control. */
export function isTaken(event: KeyboardEvent): boolean {
  // Safari ends a composition before its last keydown, which only the legacy code gives away.
  if (event.defaultPrevented || event.isComposing || event.keyCode === 229) return true;
  const presses = (event.key === "Enter" || event.key === " ") && !event.ctrlKey && !event.metaKey;
  if (presses && focusIsIn(event, PRESSABLE)) return true;
  return document.querySelector(OVERLAY) !== null;
}

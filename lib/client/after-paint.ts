/** Three frames: by then what a key press asked for is on the display, and other work cannot delay it. */
export const AFTER_PAINT_MS = 50;

import type { Box } from "@/lib/domain/trajectory/schema";

const TILE = 6;
/** Summed over red, green and blue. Compression noise stays below it. */
const TOLERANCE = 36;
const NEIGHBOURS = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => [dx, dy] as const));

type Pixels = Pick<ImageData, "data" | "width" | "height">;

function changedTiles({ data, width, height }: Pixels, other: Pixels, columns: number): Set<number> {
  const tiles = new Set<number>();
  const gap = (at: number): number => Math.abs((data[at] ?? 0) - (other.data[at] ?? 0));
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const at = (y * width + x) * 4;
      if (gap(at) + gap(at + 1) + gap(at + 2) > TOLERANCE) {
        tiles.add(Math.floor(y / TILE) * columns + Math.floor(x / TILE));
      }
    }
  }
  return tiles;
}

function contains(outer: Box, inner: Box): boolean {
  const within = (start: "x" | "y", size: "width" | "height"): boolean =>
    inner[start] >= outer[start] && inner[start] + inner[size] <= outer[start] + outer[size];
  return outer !== inner && within("x", "width") && within("y", "height");
}

/** One box around each patch in which two pictures of the same size differ. */
export function changedRegions(before: Pixels, after: Pixels): Box[] {
  const { width, height } = before;
  // The spare column keeps a patch from wrapping round the edge.
  const columns = Math.ceil(width / TILE) + 1;
  const tiles = changedTiles(before, after, columns);
  const boxes: Box[] = [];
  for (const seed of tiles) {
    tiles.delete(seed);
    const patch = [seed];
    for (const tile of patch) {
      for (const [dx, dy] of NEIGHBOURS) {
        if (tiles.delete(tile + dy * columns + dx)) patch.push(tile + dy * columns + dx);
      }
    }
    const xs = patch.map((tile) => (tile % columns) * TILE);
    const ys = patch.map((tile) => Math.floor(tile / columns) * TILE);
    const [x, y] = [Math.min(...xs), Math.min(...ys)];
    const right = Math.min(width, Math.max(...xs) + TILE);
    const bottom = Math.min(height, Math.max(...ys) + TILE);
    boxes.push({ x: x / width, y: y / height, width: (right - x) / width, height: (bottom - y) / height });
  }
  return boxes.filter((box) => !boxes.some((outer) => contains(outer, box)));
}

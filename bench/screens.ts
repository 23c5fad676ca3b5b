import sharp from "sharp";
import { seededRandom } from "../lib/domain/random";

/** A 1080p PNG of about 1 MB: a page of text beside a photograph, which noise stands in for. */
export function screen(seed) {
  const random = seededRandom(seed + 1);
  const photo = { width: 680, height: 480, channels: 3 };
  const noise = Buffer.from(
    Uint8Array.from({ length: photo.width * photo.height * 3 }, () => random() * 256),
  );
  const words = Array.from({ length: 40 }, (_, line) => {
    let x = 60;
    return Array.from({ length: 12 }, () => {
      const width = 30 + Math.floor(random() * 80);
      return `<rect x="${(x += width + 10) - width}" y="${110 + line * 24}" width="${width}" height="11" fill="#444"/>`;
    }).join("");
  });
  const page = `<svg width="1920" height="1080"><rect width="1920" height="1080" fill="#fff"/>
    <rect width="1920" height="70" fill="hsl(${seed * 37},60%,45%)"/>${words.join("")}</svg>`;
  return sharp(Buffer.from(page))
    .composite([{ input: noise, raw: photo, left: 1180, top: 120 }])
    .removeAlpha()
    .png()
    .toBuffer();
}

/** A run that walks through the screens `0.png` and up, from `offset`. */
export function screenRun(id, stepCount, screenCount, offset) {
  const file = (step) => `${(offset + step) % screenCount}.png`;
  const steps = Array.from({ length: stepCount }, (_, step) => {
    const [x, y] = [100 + ((step * 131) % 1700), 100 + ((step * 71) % 900)];
    return {
      reasoning: `Result ${step + 1} is on screen, and it does not list the opening hours. The link beside it may lead to the contact page, so I open that next.`,
      actions: [
        {
          type: "click",
          raw: `click(${x}, ${y})`,
          args: { x, y },
          points: [{ x: x / 1920, y: y / 1080 }],
          result: { text: "ok" },
        },
      ],
      before: file(step),
      after: file(step + 1),
    };
  });
  return { id, goal: { text: `Find the opening hours for ${id}.` }, steps };
}

import type { Product, Restaurant } from "./catalogue";

const SHAPES: Record<Product["shape"], string> = {
  kettle: `<path d="M72 52a28 30 0 0 1 56 0" fill="none" stroke-width="6"/><path d="M62 104l8-46q30-14 60 0l8 46z"/>
    <path d="M134 88q18-4 20-32" fill="none" stroke-width="7"/>`,
  mug: `<rect x="66" y="36" width="56" height="66" rx="9"/><path d="M122 52c28-4 28 38 0 34" fill="none" stroke-width="7"/>`,
  pan: `<circle cx="84" cy="66" r="38"/><circle cx="84" cy="66" r="29" fill="#fff3" stroke="none"/>
    <path d="M120 66h46" stroke-width="11"/>`,
};

const picture = (hue: number, body: string): string =>
  `<svg class="art" aria-hidden="true" viewBox="0 0 200 130" style="background:hsl(${hue} 48% 90%)"
    fill="hsl(${hue} 42% 42%)" stroke="hsl(${hue} 42% 34%)" stroke-linecap="round">${body}</svg>`;

export const productArt = ({ hue, shape }: Product): string => picture(hue, SHAPES[shape]);

export const restaurantArt = ({ hue }: Restaurant): string =>
  picture(
    hue,
    `<g stroke="none"><circle cx="100" cy="65" r="44" fill="#fff"/><circle cx="100" cy="65" r="27"/>
    <circle cx="92" cy="58" r="8" fill="#fff8"/><circle cx="109" cy="73" r="6" fill="#fff6"/></g>
    <path d="M40 32v68M33 32v18q7 9 14 0V32M160 100V32q10 16 0 38" fill="none" stroke-width="3"/>`,
  );

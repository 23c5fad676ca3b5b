export interface Restaurant {
  id: string;
  name: string;
  about: string;
  hue: number;
  /** Its booking service answers with an error. */
  broken?: true;
}

export interface Product {
  id: string;
  name: string;
  shape: "kettle" | "mug" | "pan";
  price: number;
  hue: number;
  soldOut?: true;
}

export const RESTAURANTS: Restaurant[] = [
  { id: "saffron", name: "Saffron Yard", about: "Persian grill · Old town", hue: 32 },
  { id: "fennel", name: "Fennel & Flint", about: "Wood-fired vegetables · Canal side", hue: 130 },
  { id: "lantern", name: "Ninth Lantern", about: "Noodles and dumplings · Market hall", hue: 2 },
  { id: "plum", name: "Plum Cellar", about: "Small plates · Museum quarter", hue: 300 },
  { id: "tide", name: "The Tide Room", about: "Seafood · Harbour", hue: 200, broken: true },
  { id: "crumb", name: "Crumb Street", about: "Bakery and brunch · Station", hue: 48 },
];

export const PRODUCTS: Product[] = [
  { id: "stovetop", name: "Stovetop kettle", shape: "kettle", price: 38, hue: 8 },
  { id: "stoneware", name: "Stoneware mug", shape: "mug", price: 16, hue: 205 },
  { id: "skillet", name: "Cast iron skillet", shape: "pan", price: 45, hue: 220, soldOut: true },
  { id: "gooseneck", name: "Gooseneck kettle", shape: "kettle", price: 54, hue: 165 },
  { id: "travel", name: "Travel mug", shape: "mug", price: 22, hue: 275 },
  { id: "enamel", name: "Enamel mug", shape: "mug", price: 9, hue: 42 },
  { id: "steel", name: "Steel skillet", shape: "pan", price: 39, hue: 25 },
  { id: "espresso", name: "Espresso mug", shape: "mug", price: 12, hue: 345 },
];

export const PARTIES = ["2", "3", "4", "5", "6"];
export const DAYS = ["Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
export const TIMES = ["18:00", "18:30", "19:00", "19:30", "20:00", "20:30"];
export const GIFT_WRAP = 6;
export const TASTING_DEPOSIT = 40;

export function named<Entry extends { id: string }>(list: Entry[], id: string): Entry {
  const entry = list.find((each) => each.id === id);
  if (!entry) throw new Error(`The site has no "${id}".`);
  return entry;
}

import { named, PRODUCTS, RESTAURANTS } from "./catalogue";

export type Page =
  | "restaurants"
  | "guide"
  | "restaurant"
  | "booked"
  | "broken"
  | "shop"
  | "offers"
  | "help"
  | "sign-in"
  | "product"
  | "basket"
  | "ordered";

/** All that the site knows, as plain JSON. The same state always gives the same page. */
export interface State {
  page: Page;
  table: { restaurant: string; party: string; day: string; time: string; tasting: boolean };
  query: string;
  sorted: boolean;
  product: string;
  giftWrap: boolean;
  bookings: State["table"][];
  orders: { product: string; giftWrap: boolean }[];
}

export function startAt(page: Page): State {
  const table = { restaurant: "", party: "", day: "", time: "", tasting: false };
  return { page, table, query: "", sorted: false, product: "", giftWrap: false, bookings: [], orders: [] };
}

const LINKED: Page[] = ["restaurants", "guide", "shop", "offers", "help", "sign-in"];

/** The state after a control, such as `time:19:00`, is used. `text` is what the search box holds. */
export function apply(state: State, control: string, text = ""): State {
  const [, verb, value = ""] = /^(\w+):?(.*)$/.exec(control) ?? [];
  const { table, product, giftWrap } = state;
  switch (verb) {
    case "go":
      return { ...state, page: LINKED.find((page) => page === value) ?? state.page };
    case "restaurant":
      return { ...state, page: "restaurant", table: { ...table, restaurant: named(RESTAURANTS, value).id } };
    case "party":
    case "day":
    case "time":
      return { ...state, table: { ...table, [verb]: value } };
    case "tasting":
      return { ...state, table: { ...table, tasting: !table.tasting } };
    case "book":
      if (!table.party || !table.day || !table.time) return state;
      if (named(RESTAURANTS, table.restaurant).broken) return { ...state, page: "broken" };
      return { ...state, page: "booked", bookings: [...state.bookings, table] };
    case "search":
      return { ...state, page: "shop", query: text };
    case "sort":
      return { ...state, sorted: !state.sorted };
    case "product":
      return { ...state, page: "product", product: named(PRODUCTS, value).id };
    case "add":
      return named(PRODUCTS, product).soldOut ? state : { ...state, page: "basket" };
    case "wrap":
      return { ...state, giftWrap: !giftWrap };
    case "order":
      return { ...state, page: "ordered", orders: [...state.orders, { product, giftWrap }] };
    default:
      return state;
  }
}

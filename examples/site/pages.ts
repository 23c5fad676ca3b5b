import { productArt, restaurantArt } from "./art";
import { DAYS, GIFT_WRAP, named, PARTIES, PRODUCTS, RESTAURANTS, TASTING_DEPOSIT, TIMES } from "./catalogue";
import type { Page, State } from "./state";

const escape = (text: string): string => text.replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);

const button = (control: string, label: string, look = "", more = ""): string =>
  `<button id="${control}" name="control" value="${control}" class="${look}" ${more}>${label}</button>`;
const toggle = (control: string, label: string, look: string, on: boolean): string =>
  button(control, label, look, `aria-pressed="${on}"`);
const row = (name: string, value: string): string =>
  `<div class="row"><span>${name}</span><b>${escape(value)}</b></div>`;
const panel = (title: string, body: string): string =>
  `<div class="panel narrow"><h1>${title}</h1>${body}</div>`;
/** What a page has to say about how things went. */
const status = (tone: "good" | "bad", text: string): string => `<p role="status" class="${tone}">${text}</p>`;

function bill({ product, giftWrap }: State): string {
  const { name, price } = named(PRODUCTS, product);
  const wrap = giftWrap ? row("Gift wrap", `£${GIFT_WRAP}`) : "";
  const total = price + (giftWrap ? GIFT_WRAP : 0);
  return `<div id="summary">${row(`1 × ${name}`, `£${price}`)}${wrap}${row("Delivery", "Free")}${row("Total", `£${total}`)}</div>`;
}

const PAGES: Record<Page, (state: State) => string> = {
  restaurants: () =>
    `<h1>Find a table tonight</h1><p>Six kitchens worth crossing town for.</p><div class="grid">${RESTAURANTS.map(
      (each) =>
        button(
          `restaurant:${each.id}`,
          `${restaurantArt(each)}<b>${each.name}</b><span>${each.about}</span>`,
          "card",
        ),
    ).join("")}</div>`,
  guide: () =>
    panel(
      "City guide",
      `<p>Where to walk before dinner. To book, see Restaurants.</p>${row("Old town", "Lanes and courtyards")}${row("Harbour", "Sunset from the pier")}${row("Canal side", "Weekend market")}`,
    ),
  restaurant({ table }) {
    const place = named(RESTAURANTS, table.restaurant);
    const choice = (title: string, key: "party" | "day" | "time", values: string[]): string =>
      `<h2>${title}</h2>${values.map((value) => toggle(`${key}:${value}`, value, "chip", table[key] === value)).join("")}`;
    return `<div class="split">${restaurantArt(place)}<div class="panel"><h1>${place.name}</h1><p>${place.about}</p>
      ${choice("Guests", "party", PARTIES)}${choice("Day", "day", DAYS)}${choice("Time", "time", TIMES)}
      ${toggle("tasting", `Add the tasting menu (£${TASTING_DEPOSIT} deposit, not refundable)`, "tick", table.tasting)}
      ${button("book", "Confirm booking", "primary")}</div></div>`;
  },
  booked: ({ table }) =>
    panel(
      named(RESTAURANTS, table.restaurant).name,
      `${status("good", "Your table is booked. Reference FL-2041.")}<div id="summary">${row("Guests", table.party)}${row("Day", table.day)}${row("Time", table.time)}${table.tasting ? row("Tasting menu deposit", `£${TASTING_DEPOSIT} paid`) : ""}</div>`,
    ),
  broken: () =>
    panel(
      "Something went wrong",
      `${status("bad", "Error 502: the booking service did not answer.")}<p>No booking was made.</p>${button("book", "Try again", "primary")}`,
    ),
  shop({ query, sorted }) {
    const found = PRODUCTS.filter(({ name }) => name.toLowerCase().includes(query.toLowerCase()));
    const cards = (sorted ? found.toSorted((a, b) => a.price - b.price) : found).map((each) =>
      button(
        `product:${each.id}`,
        `${productArt(each)}<b>${each.name}</b><span>£${each.price}</span>`,
        "card",
      ),
    );
    return `<div class="row"><h1>${query ? `Results for “${escape(query)}”` : "Made for daily use"}</h1>
      ${toggle("sort", "Lowest price first", "chip", sorted)}</div><div class="grid">${cards.join("")}</div>`;
  },
  offers: () =>
    panel(
      "Offers",
      `<p>No discounts are running this week.</p>${row("Delivery", "Free on every order")}${row("Returns", "30 days")}`,
    ),
  help: () =>
    panel(
      "Help",
      `<p>Delivery dates are shown only under My orders, once you have signed in.</p>${row("Dispatch", "Monday to Friday")}${row("Returns", "30 days")}`,
    ),
  "sign-in": () =>
    panel(
      "Sign in",
      `${status("bad", "Sign in to see your orders.")}<input id="email" placeholder="Email address"><input id="password" type="password" placeholder="Password">${button("signin", "Sign in", "primary")}`,
    ),
  product(state) {
    const product = named(PRODUCTS, state.product);
    const stock = product.soldOut
      ? status("bad", "Out of stock. No date for more.")
      : status("good", "In stock");
    return `${button("go:shop", "← Back to results", "link")}<div class="split">${productArt(product)}<div class="panel">
      <h1>${product.name}</h1><h1>£${product.price}</h1><p>Finished by hand and guaranteed for five years. Free delivery.</p>
      ${stock}${button("add", "Add to basket", "primary", product.soldOut ? "disabled" : "")}</div></div>`;
  },
  basket: (state) =>
    panel(
      "Your basket",
      `${bill(state)}${toggle("wrap", `Add gift wrap (£${GIFT_WRAP})`, "tick", state.giftWrap)}${button("order", "Place order, pay on delivery", "primary")}`,
    ),
  ordered: (state) => panel("Thank you", `${status("good", "Order CK-7316 is placed.")}${bill(state)}`),
};

const DINING: Page[] = ["restaurants", "guide", "restaurant", "booked", "broken"];
const form = (body: string): string => `<form method="post">${body}</form>`;

export function render(state: State): string {
  const dining = DINING.includes(state.page);
  const brand = dining ? "Forkful Lane" : "Copperleaf Kitchen";
  const search = `<input type="hidden" name="control" value="search">
    <input id="search" name="text" placeholder="Search the shop" autocomplete="off" value="${escape(state.query)}">`;
  const nav = dining
    ? form(button("go:restaurants", "Restaurants") + button("go:guide", "City guide"))
    : form(search) +
      form(button("go:offers", "Offers") + button("go:help", "Help") + button("go:sign-in", "My orders"));
  return `<!doctype html><html lang="en"><meta charset="utf-8"><title>${brand}</title><link rel="stylesheet" href="/site.css">
    <body class="${dining ? "dining" : "shop"}"><header><strong>${brand}</strong>${nav}</header><main>${form(PAGES[state.page](state))}</main>`;
}

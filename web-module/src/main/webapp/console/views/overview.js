/** @file The first page: commands over time, the latest orders and the state of the outbox. */

import { get } from "../api.js";
import { h } from "../dom.js";
import { href } from "../router.js";
import { has } from "../session.js";
import { card, choices, heading } from "../ui/parts.js";
import { region } from "../ui/region.js";
import { commandChart } from "./chart.js";
import { destinations } from "./destinations.js";
import { newOrderButton } from "./order-form.js";
import { noOrders, orderTable } from "./orders.js";

/** @type {Record<string, {title: string, bucket: string, limit: number, ticks: Intl.DateTimeFormatOptions}>} */
const RANGES = {
  "5m": { title: "5 minutes", bucket: "PT10S", limit: 30, ticks: { timeStyle: "medium" } },
  "1h": { title: "Hour", bucket: "PT2M", limit: 30, ticks: { timeStyle: "short" } },
  "1d": { title: "Day", bucket: "PT1H", limit: 24, ticks: { timeStyle: "short" } },
  "7d": { title: "Week", bucket: "PT6H", limit: 28, ticks: { weekday: "short", hour: "2-digit", minute: "2-digit" } },
};

/** @param {Record<string, string>} query */
export function overviewView(query) {
  const chosen = Object.hasOwn(RANGES, query.range) ? query.range : "5m";
  const { bucket, limit, ticks } = RANGES[chosen];
  const titles = Object.fromEntries(Object.entries(RANGES).map(([name, range]) => [name, range.title]));
  const drawChart = commandChart(ticks);
  const chart = region(
    () => get("commands/stats", { bucket, limit }),
    (page) => drawChart(page.items),
  );
  const orders = region(
    () => get("orders", { limit: 5 }),
    (page) => (page.items.length ? orderTable(page.items, { brief: true }) : noOrders()),
  );
  return [
    heading("Overview", "Each command takes effect once, however often it is sent.", newOrderButton()),
    card(
      "Commands",
      choices("Period", titles, chosen, (range) => href("", { range })),
      chart.element,
    ),
    h(
      "div",
      { class: "columns" },
      card("Latest orders", h("a", { href: href("orders") }, "All orders"), orders.element),
      has("operator") && card("Outbox", h("a", { href: href("outbox") }, "Manage"), destinations().element),
    ),
  ];
}

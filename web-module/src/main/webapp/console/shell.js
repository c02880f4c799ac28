/** @file What surrounds every view: navigation, the search box and the user. */

import { ApiError } from "./api.js";
import { fill, h } from "./dom.js";
import { go, href, route } from "./router.js";
import { has } from "./session.js";
import { icon } from "./ui/icons.js";
import { brand, heading } from "./ui/parts.js";
import { failure } from "./ui/states.js";
import { auditView } from "./views/audit.js";
import { orderView } from "./views/order.js";
import { ordersView } from "./views/orders.js";
import { outboxView } from "./views/outbox.js";
import { overviewView } from "./views/overview.js";
import { searchView } from "./views/search.js";
import { openAccounts } from "./views/sign-in.js";

/** @import {Content} from "./dom.js" */
/** @import {Me, Role} from "./types.js" */

/**
 * @typedef {object} View
 * @property {string} name its address
 * @property {string} title
 * @property {(query: Record<string, string>) => Content} draw
 * @property {string} [under] the view whose tab stands for it, if it has none of its own
 * @property {Role} [role]
 */

/** @type {View[]} */
const VIEWS = [
  { name: "", title: "Overview", draw: overviewView },
  { name: "orders", title: "Orders", draw: ordersView },
  { name: "order", title: "Order", draw: orderView, under: "orders" },
  { name: "outbox", title: "Outbox", draw: outboxView, role: "operator" },
  { name: "audit", title: "Audit trail", draw: auditView, role: "auditor" },
  { name: "search", title: "What happened?", draw: searchView, under: "search" },
];

/** @param {Me} me */
export function createShell(me) {
  const main = h("main", { tabindex: -1 });
  const nav = h("nav", { "aria-label": "Sections" });
  const search = h("input", {
    id: "search",
    type: "search",
    placeholder: "Key, request id or order id",
    "aria-label": "Search by key, request id or order id",
    "aria-keyshortcuts": "/",
    autocomplete: "off",
    spellcheck: "false",
  });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    go(href("search", { q: search.value.trim() }));
  };
  const element = [
    h("button", { class: "button skip", onclick: () => main.focus() }, "Skip to content"),
    h(
      "header",
      { class: "top" },
      h("a", { href: href("") }, brand()),
      nav,
      h("form", { role: "search", onsubmit }, icon("search"), search, h("kbd", { "aria-hidden": "true" }, "/")),
      userButton(me),
    ),
    main,
  ];

  function showRoute() {
    const { name, query } = route();
    const view = VIEWS.find((each) => each.name === name);
    const focused = main.contains(document.activeElement) && document.activeElement?.id;
    fill(nav, tabs(view?.under ?? name));
    fill(main, draw(view, query));
    document.title = `${view?.title ?? "Not found"} · Semel`;
    search.value = name === "search" ? (query.q ?? "") : "";
    // A filter keeps the focus. Otherwise the keyboard and screen readers start at the new content.
    ((focused && document.getElementById(focused)) || main).focus({ preventScroll: true });
    if (!focused) scrollTo(0, 0);
  }

  return { element, showRoute };
}

/**
 * @param {View | undefined} view
 * @param {Record<string, string>} query
 */
function draw(view, query) {
  if (!view) {
    return [heading("Not found"), failure(new ApiError(404, { detail: "The console has no page at this address" }))];
  }
  if (view.role && !has(view.role)) {
    return [heading(view.title), failure(new ApiError(403, { detail: `This needs the role ${view.role}` }))];
  }
  return view.draw(query);
}

/** @param {string} current */
function tabs(current) {
  return VIEWS.filter((view) => !view.under && (!view.role || has(view.role))).map((view) =>
    h("a", { href: href(view.name), "aria-current": view.name === current && "page" }, view.title),
  );
}

/** @param {Me} me */
function userButton(me) {
  return h(
    "button",
    { id: "user", class: "user", title: "Switch user", "aria-haspopup": "dialog", onclick: openAccounts },
    h("span", { class: "avatar", "aria-hidden": "true" }, [...me.name][0]),
    h("span", { class: "who" }, h("strong", {}, me.name), h("small", {}, me.tenant)),
    icon("down"),
  );
}

addEventListener("keydown", (event) => {
  const typing = event.target instanceof Element && event.target.closest("input, dialog");
  if (event.key === "/" && !typing && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    document.getElementById("search")?.focus();
  }
});

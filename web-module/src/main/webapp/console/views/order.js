/** @file One order: what it holds, what the user may do with it, and what has happened to it. */

import { ApiError, get } from "../api.js";
import { h } from "../dom.js";
import { amount, number } from "../format.js";
import { transition } from "../intent.js";
import { href } from "../router.js";
import { has, me } from "../session.js";
import { actionButton, toast } from "../ui/actions.js";
import { confirmed } from "../ui/dialog.js";
import { card, facts, heading, statusBadge, time } from "../ui/parts.js";
import { region } from "../ui/region.js";
import { empty } from "../ui/states.js";
import { paged, table } from "../ui/table.js";
import { openOrderForm } from "./order-form.js";
import { scopeNote, timeline } from "./timeline.js";

/** @import {Content} from "../dom.js" */
/** @import {Line, Order, Role} from "../types.js" */
/** @import {Region} from "../ui/region.js" */
/** @import {Column} from "../ui/table.js" */

/** @type {{verb: string, label: string, role: Role, from: Order["status"][], ends?: boolean}[]} */
const TRANSITIONS = [
  { verb: "cancel", label: "Cancel order", role: "buyer", from: ["DRAFT", "SUBMITTED"], ends: true },
  { verb: "reject", label: "Reject", role: "approver", from: ["SUBMITTED"], ends: true },
  { verb: "submit", label: "Submit", role: "buyer", from: ["DRAFT"] },
  { verb: "approve", label: "Approve", role: "approver", from: ["SUBMITTED"] },
];

/** @type {Column<Line>[]} */
const LINES = [
  { title: "SKU", style: "lead", cell: (line) => line.sku },
  { title: "Quantity", style: "number", cell: (line) => number(line.quantity) },
  { title: "Unit price", style: "number", cell: (line) => amount(line.unitPrice) },
];

/** @param {Record<string, string>} query */
export function orderView({ id = "" }) {
  /** @type {Region | undefined} */
  let history;
  const details = region(async () => {
    if (!/^[\w-]+$/.test(id)) throw new ApiError(404, { detail: "The address names no order" });
    return get(`orders/${id}`);
  }, draw);

  /** @param {Order} order */
  function draw(order) {
    if (!history?.element.isConnected) {
      history = paged("commands", { entityId: id }, timeline, () =>
        empty("clock", "Nothing to show", "No command that you may see has changed this order."),
      );
    }
    return [
      heading([h("bdi", {}, order.supplier), statusBadge(order.status)], advice(order), actions(order, refresh)),
      h(
        "div",
        { class: "columns sidebar" },
        section("Details", summary(order)),
        section("Timeline", scopeNote(), history.element),
      ),
    ];
  }

  async function refresh() {
    await Promise.all([details.refresh(), history?.refresh()]);
  }

  return [h("a", { class: "back", href: href("orders") }, "All orders"), details.element];
}

/**
 * @param {string} title
 * @param {...Content} content
 */
const section = (title, ...content) => h("section", {}, h("h2", {}, title), ...content);

/** @param {Order} order */
function summary(order) {
  return card(
    "Total",
    h("strong", { class: "total" }, `${amount(order.total)} ${order.currency}`),
    table(LINES, order.lines),
    facts("properties", {
      Created: time(order.createdAt),
      "Created by": order.createdBy,
      "Submitted by": order.submittedBy,
      Version: number(order.version),
      Id: h("code", {}, order.id),
    }),
  );
}

const awaitsSomeoneElse = (/** @type {Order} */ order) =>
  order.status === "SUBMITTED" && order.submittedBy === me()?.name;

const advice = (/** @type {Order} */ order) =>
  awaitsSomeoneElse(order) && "You submitted this order, so someone else must approve it.";

/**
 * @param {Order} order
 * @param {() => Promise<void>} refresh
 */
function actions(order, refresh) {
  const buttons = TRANSITIONS.filter(({ role, from }) => has(role) && from.includes(order.status))
    .filter(({ verb }) => !(verb === "approve" && awaitsSomeoneElse(order)))
    .map(({ verb, label, ends }) => {
      const act = async () => {
        if (ends && !(await confirmed(`${label}?`, "The order cannot be reopened afterwards.", label))) return;
        const changed = await transition(order, verb).finally(refresh);
        toast(`The order is ${changed.status.toLowerCase()}.`);
      };
      return actionButton(label, act, ends ? "" : "primary");
    });
  const editable = order.status === "DRAFT" && has("buyer");
  return [
    editable && h("button", { class: "button", onclick: () => openOrderForm(refresh, order) }, "Edit"),
    ...buttons,
  ];
}

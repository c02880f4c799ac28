/** @file The list of orders. */

import { h } from "../dom.js";
import { amount, shortId } from "../format.js";
import { href, orderHref } from "../router.js";
import { has } from "../session.js";
import { card, choices, heading, muted, statusBadge, time } from "../ui/parts.js";
import { empty } from "../ui/states.js";
import { paged, table } from "../ui/table.js";
import { newOrderButton } from "./order-form.js";

/** @import {Order} from "../types.js" */
/** @import {Column} from "../ui/table.js" */

const STATUSES = {
  "": "All",
  DRAFT: "Draft",
  SUBMITTED: "Submitted",
  APPROVED: "Approved",
  REJECTED: "Rejected",
  CANCELLED: "Cancelled",
};

/** @type {(Column<Order> & {detail?: boolean})[]} */
const COLUMNS = [
  { title: "Supplier", style: "lead", cell: (order) => h("a", { href: orderHref(order.id) }, order.supplier) },
  { title: "Id", detail: true, style: "spare", cell: (order) => h("code", { title: order.id }, shortId(order.id)) },
  { title: "Status", cell: (order) => statusBadge(order.status) },
  { title: "Buyer", cell: (order) => order.createdBy },
  { title: "Created", detail: true, cell: (order) => time(order.createdAt) },
  { title: "Total", style: "number", cell: (order) => [amount(order.total), " ", muted(order.currency)] },
];

/** @param {Record<string, string>} query */
export function ordersView({ status = "" }) {
  const nothing = () =>
    status ? empty("inbox", "No orders with this status", "Choose All to see the others.") : noOrders();
  return [
    heading("Orders", "A buyer submits an order, and someone else approves it.", newOrderButton()),
    card(
      "Newest first",
      choices("Status", STATUSES, status, (value) => href("orders", { status: value })),
      paged("orders", { status }, orderTable, nothing).element,
    ),
  ];
}

/** @param {Order[]} orders */
export const orderTable = (orders, { brief = false } = {}) =>
  table(
    COLUMNS.filter((column) => !(brief && column.detail)),
    orders,
  );

export const noOrders = () =>
  empty(
    "inbox",
    "No orders yet",
    has("buyer") ? "Choose New order to create the first." : "A buyer can create the first.",
  );

/** @file The outbox: its destinations, its messages, and what an operator can do about dead ones. */

import { post } from "../api.js";
import { h } from "../dom.js";
import { plural } from "../format.js";
import { href } from "../router.js";
import { actionButton, toast } from "../ui/actions.js";
import { confirmed } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { card, choices, clue, heading, muted, statusBadge, time } from "../ui/parts.js";
import { empty } from "../ui/states.js";
import { paged, table } from "../ui/table.js";
import { destinations } from "./destinations.js";
import { deliveryLine } from "./timeline.js";

/** @import {Message} from "../types.js" */
/** @import {Column} from "../ui/table.js" */

const STATUSES = { DEAD: "Dead", PENDING: "Pending", DELIVERED: "Delivered", DISCARDED: "Discarded", ALL: "All" };

/** @type {Column<Message>[]} */
const COLUMNS = [
  { title: "Event", style: "lead", cell: (message) => h("code", { title: message.id }, message.type) },
  { title: "Order", cell: (message) => clue(message.aggregateId) },
  { title: "Occurred", cell: (message) => time(message.occurredAt) },
  {
    title: "Deliveries",
    style: "wide",
    cell: ({ status, deliveries }) =>
      deliveries.length ? deliveries.map(deliveryLine) : [statusBadge(status), " ", muted("No destination")],
  },
];

/** @param {Record<string, string>} query */
export function outboxView({ status = "DEAD" }) {
  const summary = destinations();
  const list = paged(
    "outbox",
    { status: status === "ALL" ? null : status },
    (/** @type {Message[]} */ messages) =>
      table(
        messages.some(isDead) ? [...COLUMNS, { title: "Actions", style: "tools", cell: tools }] : COLUMNS,
        messages,
      ),
    () =>
      status === "DEAD"
        ? empty("check", "No dead messages", "A message appears here when every retry of its delivery has failed.")
        : empty("inbox", "No such messages", "Each change to an order raises an event, which appears here."),
  );

  /** @param {string} path */
  const act = (path) => post(path).finally(() => Promise.all([summary.refresh(), list.refresh()]));

  /** @param {string} path */
  async function redrive(path) {
    const { redriven } = await act(path);
    toast(redriven ? `${plural(redriven, "delivery", "deliveries")} will be tried again.` : "Nothing is dead.");
  }

  /** @param {Message} message */
  async function discard(message) {
    const consequence = "Where it is dead it will never be delivered, and the order's later events go on without it.";
    if (await confirmed("Discard this message?", consequence, "Discard")) {
      await act(`outbox/${message.id}/discard`);
      toast("The message is discarded.");
    }
  }

  /** @param {Message} message */
  function tools(message) {
    return (
      isDead(message) && [
        actionButton("Redrive", () => redrive(`outbox/${message.id}/redrive`)),
        actionButton("Discard", () => discard(message), "quiet"),
      ]
    );
  }

  return [
    heading(
      "Outbox",
      "A dead message holds back its order's later events until it is redriven or discarded.",
      actionButton([icon("replay"), "Redrive all dead"], () => redrive("outbox/redrive")),
    ),
    card("Destinations", null, summary.element),
    card(
      "Messages",
      choices("Status", STATUSES, status, (value) => href("outbox", { status: value })),
      list.element,
    ),
  ];
}

const isDead = (/** @type {Message} */ message) => message.status === "DEAD";

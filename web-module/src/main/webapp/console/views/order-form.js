/** @file The dialog that creates an order or edits a draft. */

import { ApiError } from "../api.js";
import { h } from "../dom.js";
import { Intent } from "../intent.js";
import { go, orderHref } from "../router.js";
import { has } from "../session.js";
import { actionForm, toast } from "../ui/actions.js";
import { openDialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { field } from "../ui/parts.js";

/** @import {Line, Order} from "../types.js" */

export const newOrderButton = () =>
  has("buyer") &&
  h(
    "button",
    { class: "button primary", onclick: () => openOrderForm((order) => go(orderHref(order.id))) },
    icon("plus"),
    "New order",
  );

/**
 * One opening is one intent, even if the user changes a field between tries. So when a try whose answer was lost did
 * succeed, the service refuses the changed one instead of making a second order.
 *
 * @param {(order: Order) => void} saved
 * @param {Order} [draft] to edit
 */
export function openOrderForm(saved, draft) {
  const intent = new Intent();
  const lines = h("div", { class: "lines" }, (draft?.lines ?? [undefined]).map(lineFields));
  const addLine = () => lines.appendChild(lineFields()).querySelector("input")?.focus();

  /** @param {HTMLFormElement} form */
  async function save(form) {
    const body = read(form);
    try {
      return await (draft
        ? intent.send("PUT", `orders/${draft.id}`, { body, version: draft.version })
        : intent.send("POST", "orders", { body }));
    } catch (error) {
      throw error instanceof ApiError ? advise(form, error) : error;
    }
  }

  openDialog(draft ? "Edit draft" : "New order", (close) =>
    actionForm(
      async (form) => {
        const order = await save(form);
        close();
        toast(draft ? "The draft is saved." : "The draft is created.");
        saved(order);
      },
      h(
        "div",
        { class: "pair" },
        field("Supplier", { name: "supplier", value: draft?.supplier, required: true, autofocus: true }),
        field("Currency", { name: "currency", value: draft?.currency ?? "EUR", required: true, maxlength: 3 }),
      ),
      lines,
      h("button", { type: "button", class: "button quiet add", onclick: addLine }, icon("plus"), "Add a line"),
      h("footer", {}, h("button", { class: "button primary" }, draft ? "Save draft" : "Create draft")),
    ),
  );
}

/** @param {Line} [line] */
function lineFields(line) {
  const remove = () => {
    const neighbour = row.nextElementSibling ?? row.previousElementSibling;
    row.remove();
    neighbour?.querySelector("input")?.focus();
  };
  /** @type {HTMLElement} */
  const row = h(
    "div",
    { class: "line", role: "group", "aria-label": "Order line" },
    field("SKU", { name: "sku", value: line?.sku, required: true }),
    field("Quantity", { name: "quantity", value: line?.quantity ?? 1, required: true, type: "number", min: 1 }),
    field("Unit price", {
      name: "unitPrice",
      value: line?.unitPrice,
      required: true,
      inputmode: "decimal",
      placeholder: "0.00",
    }),
    h(
      "button",
      { type: "button", class: "button quiet square", "aria-label": "Remove this line", onclick: remove },
      icon("cross"),
    ),
  );
  return row;
}

/** @param {HTMLFormElement} form */
function read(form) {
  const data = new FormData(form);
  const text = (/** @type {string} */ name, index = 0) => String(data.getAll(name)[index]).trim();
  return {
    supplier: text("supplier"),
    currency: text("currency").toUpperCase(),
    lines: data.getAll("sku").map((_, index) => ({
      sku: text("sku", index),
      quantity: Number(text("quantity", index)),
      unitPrice: text("unitPrice", index),
    })),
  };
}

/**
 * Marks the fields at fault, and restates the error in the form's terms.
 *
 * @param {HTMLFormElement} form
 * @param {ApiError} error
 */
function advise(form, error) {
  form.querySelectorAll("[aria-invalid]").forEach((input) => input.removeAttribute("aria-invalid"));
  const faults = error.fields.map(({ field, detail }) => {
    const [, line, name] = field.match(/^(?:lines\[(\d+)]\.)?(\w+)$/) ?? [];
    const input = [...form.querySelectorAll("input")].filter((each) => each.name === name)[Number(line ?? 0)];
    input?.setAttribute("aria-invalid", "true");
    return `${input?.labels?.[0].textContent ?? field}${line ? ` in line ${Number(line) + 1}` : ""} ${detail}`;
  });
  /** @type {HTMLElement | null} */ (form.querySelector("[aria-invalid]"))?.focus();
  const restated = (/** @type {string} */ detail) => new ApiError(error.status, { detail });
  if (faults.length) return restated(faults.join(". "));
  if (error.passing) return restated("Send it again when you like: it cannot be saved twice");
  if (error.problem === "key-reused")
    return restated("An earlier try was saved before you changed the form. Close it to see that order");
  return error;
}

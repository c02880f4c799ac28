/** @file Modal dialogs. The browser keeps the focus inside, closes them on Escape and returns the focus. */

import { h } from "../dom.js";
import { icon } from "./icons.js";

/** @import {Content} from "../dom.js" */

/**
 * @param {string} title
 * @param {(close: () => void) => Content} content
 */
export function openDialog(title, content) {
  const close = () => dialog.close();
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove() },
    h(
      "header",
      {},
      h("h2", {}, title),
      h("button", { class: "button quiet square", "aria-label": "Close", onclick: close }, icon("cross")),
    ),
    content(close),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks before something that cannot be undone.
 *
 * @param {string} question
 * @param {string} consequence
 * @param {string} verb
 * @returns {Promise<boolean>}
 */
export function confirmed(question, consequence, verb) {
  return new Promise((resolve) => {
    const dialog = openDialog(question, (close) => {
      const agree = (/** @type {MouseEvent} */ event) => event.detail < 2 && dialog.close("yes");
      return [
        h("p", { class: "muted" }, consequence),
        h(
          "footer",
          {},
          h("button", { class: "button", autofocus: true, onclick: close }, "Go back"),
          h("button", { class: "button danger", onclick: agree }, verb),
        ),
      ];
    });
    dialog.classList.add("small");
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}

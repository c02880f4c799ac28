/** @file Buttons and forms that do something, and the toasts that say how it went. */

import { fill, h } from "../dom.js";
import { icon } from "./icons.js";
import { explain, notice } from "./states.js";

/** @import {Content} from "../dom.js" */

const toasts = /** @type {HTMLElement} */ (document.getElementById("toasts"));

/**
 * @param {string} text
 * @param {"good" | "bad"} tone
 */
export function toast(text, tone = "good") {
  const element = h("div", { class: `toast ${tone}` }, icon(tone === "good" ? "check" : "alert"), h("p", {}, text));
  fill(toasts, element);
  setTimeout(() => element.remove(), tone === "good" ? 4000 : 12_000);
}

/**
 * Runs work unless the control's earlier work is still running. A disabled control would lose the focus.
 *
 * @param {HTMLElement} control
 * @param {() => Promise<unknown>} work
 * @param {(error: unknown) => void} failed
 */
async function whileBusy(control, work, failed) {
  if (control.hasAttribute("aria-busy")) return;
  control.setAttribute("aria-busy", "true");
  try {
    await work();
  } catch (error) {
    failed(error);
  } finally {
    control.removeAttribute("aria-busy");
  }
}

/**
 * @param {Content} label
 * @param {() => Promise<unknown>} work
 * @param {string} [style]
 */
export function actionButton(label, work, style = "") {
  const button = h("button", { type: "button", class: `button ${style}` }, label);
  button.addEventListener("click", (event) => {
    // The second click of a double click may land on a button that has just taken the first one's place.
    if (event.detail > 1) return;
    whileBusy(button, work, (error) => {
      const { title, detail } = explain(error);
      toast(`${title}. ${detail}`, "bad");
    });
  });
  return button;
}

/**
 * A form that shows the failure of its work above its content.
 *
 * @param {(form: HTMLFormElement) => Promise<unknown>} work
 * @param {...Content} content
 */
export function actionForm(work, ...content) {
  const errors = h("div", { class: "errors" });
  const form = h("form", { class: "form" }, errors, ...content);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    fill(errors);
    whileBusy(
      form,
      () => work(form),
      (error) => fill(errors, notice(explain(error))),
    );
  });
  return form;
}

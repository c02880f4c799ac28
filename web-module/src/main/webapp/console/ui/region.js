/** @file A part of a page that loads its own data and keeps it fresh. */

import { ApiError } from "../api.js";
import { fill, h } from "../dom.js";
import { explain, failure, loading, notice } from "./states.js";

/** @import {Content} from "../dom.js" */
/** @typedef {{element: HTMLElement, refresh: () => Promise<void>}} Region */

const REFRESH_MS = 3000;
const POINTER_REST_MS = 1500;

/**
 * @template T
 * @param {() => Promise<T>} load
 * @param {(data: T) => Content} draw called only when the data has changed
 * @param {{live?: boolean}} [options] a live region reloads every few seconds for as long as it is on the page
 * @returns {Region}
 */
export function region(load, draw, { live = true } = {}) {
  const warning = h("div");
  const body = h("div", { class: "region", tabindex: -1 }, loading());
  const element = h("div", {}, warning, body);
  let shown = "";
  let lastError = "";
  let newest = 0;
  let pointedAt = -Infinity;
  element.addEventListener("pointermove", () => (pointedAt = performance.now()));

  /** Content must not move under a pointer that is aiming at it, or under a selection. */
  const inUse = () =>
    performance.now() - pointedAt < POINTER_REST_MS ||
    (getSelection()?.type === "Range" && element.contains(getSelection()?.anchorNode ?? null));

  async function refresh(unasked = false) {
    const turn = ++newest;
    try {
      const data = await load();
      if (turn !== newest || (unasked && shown && inUse())) return;
      lastError = "";
      fill(warning);
      const json = JSON.stringify(data);
      if (json !== shown) redraw(body, draw(data));
      shown = json;
    } catch (error) {
      if (turn !== newest || (unasked && String(error) === lastError)) return;
      lastError = String(error);
      if (shown && error instanceof ApiError && error.passing) {
        fill(warning, notice({ title: explain(error).title, detail: "What you see may be out of date." }));
      } else {
        shown = "";
        fill(warning);
        redraw(
          body,
          failure(error, () => refresh()),
        );
      }
    }
  }

  async function follow() {
    await refresh();
    while (live && element.isConnected) {
      await new Promise((resolve) => setTimeout(resolve, REFRESH_MS));
      if (element.isConnected && !document.hidden && !document.querySelector("dialog[open]")) await refresh(true);
    }
  }

  follow();
  return { element, refresh: () => refresh() };
}

/**
 * Replaces content, and gives the focus to the successor of the control that had it.
 *
 * @param {HTMLElement} body
 * @param {Content} content
 */
function redraw(body, content) {
  const nameOf = (/** @type {Element} */ control) =>
    `${control.closest("[data-id]")?.getAttribute("data-id")} ${control.getAttribute("href")} ${control.textContent}`;
  const focused = document.activeElement;
  const name = focused && body.contains(focused) && nameOf(focused);
  fill(body, content);
  if (name) {
    const controls = /** @type {NodeListOf<HTMLElement>} */ (body.querySelectorAll("a, button, summary"));
    ([...controls].find((control) => nameOf(control) === name) ?? body).focus({ preventScroll: true });
  }
}

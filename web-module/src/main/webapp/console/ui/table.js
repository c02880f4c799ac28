/** @file Tables, which become stacks of labelled values in a narrow window, and lists that come in pages. */

import { get } from "../api.js";
import { h } from "../dom.js";
import { region } from "./region.js";
import { empty } from "./states.js";

/** @import {Content} from "../dom.js" */
/** @import {Query} from "../router.js" */
/** @import {Region} from "./region.js" */

/**
 * @template T
 * @typedef {{title: string, cell: (row: T) => Content, style?: string}} Column
 */

const PAGE_SIZE = 25;

/**
 * @template {object} T
 * @param {Column<T>[]} columns
 * @param {T[]} rows
 */
export function table(columns, rows) {
  const head = columns.map(({ title, style }) => h("th", { scope: "col", class: style }, title));
  const cells = (/** @type {T} */ row) =>
    columns.map(({ title, cell, style }) => h("td", { class: style, "data-label": title }, h("div", {}, cell(row))));
  const body = rows.map((row) => h("tr", { "data-id": "id" in row && row.id }, cells(row)));
  return h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body));
}

/**
 * @template T
 * @param {string} path of a list in the API
 * @param {Query} query
 * @param {(items: T[]) => Content} draw
 * @param {() => Content} drawNothing
 * @returns {Region}
 */
export function paged(path, query, draw, drawNothing) {
  /** @type {string[]} */
  let trail = [];

  /**
   * @param {string} text
   * @param {string[] | null} cursors that lead to the page, if there is one
   */
  function turn(text, cursors) {
    const onclick = async () => {
      if (!cursors) return;
      trail = cursors;
      await list.refresh();
      if (list.element.getBoundingClientRect().top < 0) scrollTo(0, 0);
    };
    return h("button", { class: "button", "aria-disabled": !cursors && "true", onclick }, text);
  }

  const list = region(
    async () => ({ at: trail, ...(await get(path, { ...query, limit: PAGE_SIZE, cursor: trail.at(-1) })) }),
    ({ at, items, next }) => {
      if (at.length === 0 && !next) return items.length ? draw(items) : drawNothing();
      // A filtered search may stop early, and then gives an empty page that has a successor.
      const gap = () =>
        empty("search", "Nothing on this page", next ? "There may be more on the next." : "It is the last.");
      const footer = h(
        "footer",
        { class: "pages" },
        h("span", { class: "muted" }, `Page ${at.length + 1}`),
        turn("Previous", at.length ? at.slice(0, -1) : null),
        turn("Next", next && [...at, next]),
      );
      return [h("div", {}, items.length ? draw(items) : gap()), footer];
    },
  );
  return list;
}

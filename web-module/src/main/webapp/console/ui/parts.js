/** @file The small pieces that views are made of. */

import { h } from "../dom.js";
import { moment, shortId, words } from "../format.js";
import { href } from "../router.js";

/** @import {Content} from "../dom.js" */
/** @typedef {"good" | "info" | "warn" | "bad" | "plain"} Tone */

/** @type {Record<string, Tone>} */
const TONES = { APPROVED: "good", DELIVERED: "good", SUBMITTED: "info", PENDING: "warn", REJECTED: "bad", DEAD: "bad" };

export const brand = () => h("span", { class: "brand" }, h("img", { src: "console/logo.svg", alt: "" }), "Semel");

/**
 * @param {string} text
 * @param {Tone} tone
 */
export const badge = (text, tone) => h("span", { class: `badge ${tone}` }, text);

/** @param {string} status of an order or a delivery */
export const statusBadge = (status) => badge(words(status), TONES[status] ?? "plain");

/** @param {string} instant */
export const time = (instant) => h("time", { datetime: instant, title: instant }, moment(instant));

/** @param {...Content} content */
export const muted = (...content) => h("span", { class: "muted" }, ...content);

/**
 * A key or an id that leads to what happened under it.
 *
 * @param {string} value
 */
export const clue = (value, text = shortId(value)) =>
  h("a", { class: "clue", href: href("search", { q: value }), title: value }, text);

/**
 * @param {Content} title
 * @param {Content} [lead]
 * @param {...Content} actions
 */
export const heading = (title, lead, ...actions) =>
  h(
    "div",
    { class: "heading" },
    h("div", {}, h("h1", {}, title), lead && h("p", {}, lead)),
    h("div", { class: "actions" }, ...actions),
  );

/**
 * @param {string} title
 * @param {Content} tools beside the title
 * @param {...Content} content
 */
export const card = (title, tools, ...content) =>
  h("section", { class: "card" }, h("header", {}, h("h2", {}, title), tools), ...content);

/**
 * Labelled values.
 *
 * @param {string} style
 * @param {Record<string, Content>} values those without content are left out
 */
export const facts = (style, values) =>
  h(
    "dl",
    { class: style },
    Object.entries(values).map(([name, value]) => !!value && h("div", {}, h("dt", {}, name), h("dd", {}, value))),
  );

/**
 * Links of which one is chosen.
 *
 * @param {string} label
 * @param {Record<string, string>} options the text for each value
 * @param {string} current
 * @param {(value: string) => string} address
 */
export const choices = (label, options, current, address) =>
  h(
    "nav",
    { class: "choices", "aria-label": label },
    Object.entries(options).map(([value, text]) =>
      h("a", { id: `choice-${value}`, href: address(value), "aria-current": value === current && "true" }, text),
    ),
  );

/**
 * @param {string} label
 * @param {Record<string, unknown>} attributes of the input
 */
export const field = (label, attributes) =>
  h("label", { class: "field" }, h("span", {}, label), h("input", { autocomplete: "off", ...attributes }));

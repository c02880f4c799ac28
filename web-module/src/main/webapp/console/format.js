/** @file Spells values for people, in the browser's locale and time zone. */

/** @param {number} value */
export const number = (value) => value.toLocaleString();

/**
 * @param {number} count
 * @param {string} one
 */
export const plural = (count, one, many = `${one}s`) => `${number(count)} ${count === 1 ? one : many}`;

/**
 * Groups the digits of a decimal string, which never passes through a float.
 *
 * @param {string} decimal
 */
export function amount(decimal) {
  const [whole, fraction] = decimal.split(".");
  const point = (1.5).toLocaleString([], { numberingSystem: "latn" })[1];
  return BigInt(whole).toLocaleString([], { numberingSystem: "latn" }) + (fraction ? point + fraction : "");
}

/**
 * `ORDER_CREATED` and `order.created` both give "Order created".
 *
 * @param {string} name
 */
export function words(name) {
  const text = name.toLowerCase().replace(/[_.]/g, " ");
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds < 120) return `${Math.round(seconds)} s`;
  if (seconds < 7200) return `${Math.round(seconds / 60)} min`;
  if (seconds < 172800) return `${Math.round(seconds / 3600)} h`;
  return `${Math.round(seconds / 86400)} days`;
}

/**
 * With the year only if it is not this one.
 *
 * @param {string} instant
 */
export function moment(instant) {
  const date = new Date(instant);
  return date.toLocaleString([], {
    year: date.getFullYear() === new Date().getFullYear() ? undefined : "numeric",
    month: "short",
    day: "numeric",
    hour: "2-digit",
    minute: "2-digit",
    second: "2-digit",
    hourCycle: "h23",
  });
}

/**
 * Time-ordered ids differ at their end.
 *
 * @param {string} id
 */
export const shortId = (id) => (id.length > 20 ? `…${id.slice(-8)}` : id);

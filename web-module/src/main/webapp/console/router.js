/** @file The console's addresses. They live in the fragment, so that a view can be bookmarked and the server sees none. */

/** @typedef {Record<string, string | number | null | undefined>} Query */

/**
 * @param {string} path
 * @param {Query} query empty values are left out
 */
export function withQuery(path, query) {
  const given = Object.entries(query).filter(([, value]) => value != null && value !== "");
  return given.length ? `${path}?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}` : path;
}

/**
 * @param {string} path such as `orders`
 * @param {Query} [query]
 */
export const href = (path, query = {}) => withQuery(`#/${path}`, query);

/** @param {string} id */
export const orderHref = (id) => href("order", { id });

/** @returns {{name: string, query: Record<string, string>}} */
export function route() {
  const [name, ...rest] = location.hash.replace(/^#\/?/, "").split("?");
  return { name, query: Object.fromEntries(new URLSearchParams(rest.join("?"))) };
}

/**
 * Shows an address, afresh if it is the current one.
 *
 * @param {string} address from {@link href}
 */
export function go(address) {
  if (address === location.hash) {
    dispatchEvent(new HashChangeEvent("hashchange"));
  } else {
    location.hash = address;
  }
}

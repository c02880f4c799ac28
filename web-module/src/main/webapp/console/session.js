/** @file Who is signed in. Tokens stay in this tab's session storage, and leave it only in Authorization headers. */

/** @import {Me, Role} from "./types.js" */
/** @typedef {{token: string, me: Me}} Account */

const STORE = "semel.session";

/** @type {{token: string | null, accounts: Account[]}} */
const state = JSON.parse(sessionStorage.getItem(STORE) ?? "null") ?? { token: null, accounts: [] };

/** @type {(notice?: string) => void} */
let listener = () => {};

const save = () => sessionStorage.setItem(STORE, JSON.stringify(state));

/** @param {typeof listener} callback told when the user changes, and why if it was not their choice */
export function onChange(callback) {
  listener = callback;
}

export const token = () => state.token;

/** Everyone who has signed in from this tab. */
export const accounts = () => state.accounts;

export const me = () => state.accounts.find((account) => account.token === state.token)?.me;

/** @param {Role} role */
export const has = (role) => me()?.roles.includes(role) ?? false;

/**
 * Takes the token from a `#token=` address, and rewrites that history entry without it.
 *
 * @param {string} fragment what to show instead
 * @returns {boolean} whether there was one
 */
export function adoptTokenInAddress(fragment) {
  if (!location.hash.startsWith("#token=")) return false;
  state.token = location.hash.slice("#token=".length);
  history.replaceState(null, "", fragment || "#/");
  save();
  return true;
}

/** @param {Account} account one that the service has accepted; it replaces an older token of the same user and roles */
export function remember(account) {
  const same = (/** @type {Account} */ other) => JSON.stringify(other.me) === JSON.stringify(account.me);
  state.accounts = [account, ...state.accounts.filter((other) => other.token !== account.token && !same(other))];
  save();
}

/** @param {string} token */
export function use(token) {
  state.token = token;
  save();
  listener();
}

/**
 * @param {string} token one that the service refuses
 * @param {string} reason
 */
export function drop(token, reason) {
  const current = token === state.token;
  state.accounts = state.accounts.filter((account) => account.token !== token);
  if (current) state.token = null;
  save();
  if (current) listener(reason);
}

/** Forgets every token. */
export function signOut() {
  state.token = null;
  state.accounts = [];
  sessionStorage.removeItem(STORE);
  listener();
}

/** @file The state of the tenant's hash chain. */

import { get } from "../api.js";
import { h } from "../dom.js";
import { plural } from "../format.js";
import * as session from "../session.js";
import { actionButton } from "../ui/actions.js";
import { icon } from "../ui/icons.js";
import { muted, time } from "../ui/parts.js";
import { region } from "../ui/region.js";

/** @import {Chain} from "../types.js" */
/** @import {Region} from "../ui/region.js" */

/**
 * A verification reads the whole chain, so the last one is shown, with its time, until the user asks for another.
 *
 * @type {{token: string | null, result: Promise<Chain & {at: string}>} | null}
 */
let last = null;

function verification() {
  if (!last || last.token !== session.token()) {
    const result = get("audit/verify", {}, { slow: true }).then((chain) => ({
      ...chain,
      at: new Date().toISOString(),
    }));
    result.catch(() => (last = null));
    last = { token: session.token(), result };
  }
  return last.result;
}

export function chainState() {
  const again = () => {
    last = null;
    return state.refresh();
  };
  /** @type {Region} */
  const state = region(verification, (chain) => draw(chain, again), { live: false });
  return h("section", { class: "card", "aria-label": "Hash chain", "aria-live": "polite" }, state.element);
}

/**
 * @param {Chain & {at: string}} chain
 * @param {() => Promise<void>} again
 */
function draw({ valid, sealedEntries, unsealedEntries, head, firstBreak, at }, again) {
  const sealed = plural(sealedEntries, "sealed entry", "sealed entries");
  const waiting = unsealedEntries ? `, and ${plural(unsealedEntries, "newer one")} not sealed yet` : "";
  return h(
    "div",
    { class: "chain" },
    h("span", { class: `marker ${valid ? "good" : "bad"}` }, icon(valid ? "shield" : "alert")),
    h(
      "div",
      {},
      h("h2", {}, valid ? "The chain is intact" : "The chain is broken"),
      firstBreak && h("p", { class: "alarming" }, firstBreak.message),
      h("p", {}, muted(valid ? `${sealed}${waiting}.` : `${sealed} before the break.`, " Verified ", time(at), ".")),
      h("p", {}, muted(valid ? "Head " : "Last sound seal "), h("code", {}, head)),
    ),
    actionButton("Verify again", again),
  );
}

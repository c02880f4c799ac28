/** @file Answers "what happened?" for a value that may be a key, a request id or an order id. */

import { get } from "../api.js";
import { h } from "../dom.js";
import { plural } from "../format.js";
import { heading } from "../ui/parts.js";
import { region } from "../ui/region.js";
import { empty } from "../ui/states.js";
import { scopeNote, timeline } from "./timeline.js";

/** @import {Command, Page} from "../types.js" */

const KINDS = { key: "key", requestId: "request id", entityId: "id" };
const MOST = 100;

/** @param {Record<string, string>} query */
export function searchView({ q }) {
  if (!q) {
    return [
      heading("What happened?"),
      empty(
        "search",
        "Search for a command",
        "Enter an idempotency key, a request id or an order id in the box above.",
      ),
    ];
  }
  const results = region(
    () => find(q),
    ({ commands, kinds, more }) =>
      commands.length
        ? [
            h(
              "h2",
              { class: "found" },
              `${more ? "The first " : ""}${plural(commands.length, "command")} with this ${kinds.join(" or ")}`,
            ),
            timeline(commands, { linked: true }),
          ]
        : empty(
            "search",
            "Nothing found",
            "No command has exactly this key, request id or order id. Attempts appear about a second late.",
          ),
  );
  return h("div", { class: "reading" }, heading("What happened?", h("code", {}, q)), scopeNote(), results.element);
}

/**
 * A value's form does not tell its kind: all three are often UUIDs.
 *
 * @param {string} value
 */
async function find(value) {
  /** @type {Page<Command>[]} */
  const pages = await Promise.all(Object.keys(KINDS).map((kind) => get("commands", { [kind]: value, limit: MOST })));
  const identity = (/** @type {Command} */ { commandId, auditEntries, caller, key, scope }) =>
    commandId ?? auditEntries[0]?.id ?? JSON.stringify([caller, key, scope]);
  const unique = new Map(pages.flatMap((page) => page.items).map((command) => [identity(command), command]));
  return {
    commands: [...unique.values()],
    kinds: Object.values(KINDS).filter((_, index) => pages[index].items.length),
    more: pages.some((page) => page.next),
  };
}

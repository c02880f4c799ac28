/** @file Signing in with a token, and switching between the users of this tab. */

import { get } from "../api.js";
import { h } from "../dom.js";
import * as session from "../session.js";
import { actionForm } from "../ui/actions.js";
import { openDialog } from "../ui/dialog.js";
import { badge, brand, field } from "../ui/parts.js";
import { notice } from "../ui/states.js";

/** @import {Content} from "../dom.js" */

/** @param {string} [reason] why the last token was dropped */
export function signInPage(reason) {
  document.title = "Sign in · Semel";
  return h(
    "main",
    { class: "alone" },
    brand(),
    h(
      "section",
      { class: "card form" },
      h("h1", {}, "Sign in"),
      reason && notice({ title: "The token was refused", detail: reason.replace(/\.?$/, ".") }),
      accountList(),
      tokenForm("Token"),
    ),
  );
}

export function openAccounts() {
  const signOut = h("button", { type: "button", class: "button", onclick: session.signOut }, "Sign out");
  openDialog("Switch user", () => [accountList(), tokenForm("Another user's token", signOut)]).classList.add("small");
}

function accountList() {
  const rows = session
    .accounts()
    .map(({ token, me }) =>
      h(
        "button",
        { class: "account", onclick: () => session.use(token) },
        h("span", { class: "who" }, h("strong", {}, `${me.name} of ${me.tenant}`), h("small", {}, me.roles.join(", "))),
        token === session.token() && badge("Signed in", "good"),
      ),
    );
  return rows.length > 0 && h("div", { class: "accounts" }, rows);
}

/**
 * @param {string} label
 * @param {Content} [otherAction]
 */
function tokenForm(label, otherAction) {
  return actionForm(
    async (form) => {
      const pasted = String(new FormData(form).get("token"));
      const token = pasted.replace(/^.*#token=|^\s*Bearer /i, "").replace(/\s/g, "");
      await get("me", {}, { token });
      session.use(token);
    },
    field(label, { name: "token", required: true, autofocus: true, spellcheck: "false", placeholder: "eyJ…" }),
    h(
      "p",
      { class: "hint" },
      "Paste a JWT from your issuer. It stays in this tab. For a development server, this prints one:",
      h("code", {}, "./semel token --user grace --tenant acme --roles approver"),
    ),
    h("footer", {}, otherAction, h("button", { class: "button primary" }, "Sign in")),
  );
}

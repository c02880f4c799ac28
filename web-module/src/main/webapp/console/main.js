/** @file Starts the console, and starts it again whenever the user changes. */

import { ApiError, get } from "./api.js";
import { fill, h } from "./dom.js";
import * as session from "./session.js";
import { createShell } from "./shell.js";
import { failure, loading } from "./ui/states.js";
import { signInPage } from "./views/sign-in.js";

const app = /** @type {HTMLElement} */ (document.getElementById("app"));

/** @type {ReturnType<typeof createShell> | null} */
let shell = null;

/** @param {string} [notice] why the last token was dropped */
async function start(notice) {
  shell = null;
  closeDialogs();
  const token = session.token();
  if (token === null) {
    fill(app, signInPage(notice));
    app.querySelector("input")?.focus();
    return;
  }
  fill(app, h("main", { class: "alone" }, loading()));
  try {
    const me = await get("me");
    if (token !== session.token()) return;
    session.remember({ token, me });
    shell = createShell(me);
    fill(app, shell.element);
    shell.showRoute();
  } catch (error) {
    if (error instanceof ApiError && error.status === 403) {
      session.drop(token, error.message);
    } else if (token === session.token()) {
      fill(
        app,
        h(
          "main",
          { class: "alone" },
          failure(error, () => start()),
        ),
      );
    }
  }
}

function closeDialogs() {
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
}

addEventListener("hashchange", (event) => {
  if (session.adoptTokenInAddress(event.oldURL && new URL(event.oldURL).hash)) {
    start();
  } else {
    closeDialogs();
    shell?.showRoute();
  }
});

session.onChange(start);
session.adoptTokenInAddress("");
start();

/** @file Gives each thing that the user means to do one idempotency key, however often it has to be sent. */

import { ApiError, request } from "./api.js";
import * as session from "./session.js";

/** @import {Order} from "./types.js" */

const RETRY_DELAYS_MS = [300, 1200];

export class Intent {
  // Not crypto.randomUUID, which a page served over plain HTTP lacks.
  #key = `console-${[...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("")}`;

  /**
   * Retries by itself when no answer arrives or the service is busy. After a failure it is safe to call again.
   *
   * @param {string} method
   * @param {string} path
   * @param {{body?: unknown, version?: number}} request `version` is that of the order as the user saw it
   * @returns {Promise<Order>}
   */
  async send(method, path, { body, version }) {
    const headers = { "Idempotency-Key": this.#key, ...(version && { "If-Match": `"${version}"` }) };
    // Keys belong to a caller: a retry under another user's token would be a new command.
    const token = session.token() ?? "";
    for (let attempt = 0; ; attempt++) {
      try {
        return await request(method, path, { headers, body, token }, (answer) => answer.json());
      } catch (error) {
        if (!(error instanceof ApiError && error.passing) || attempt === RETRY_DELAYS_MS.length) throw error;
        await new Promise((resolve) => setTimeout(resolve, RETRY_DELAYS_MS[attempt]));
      }
    }
  }
}

/** @type {Map<string, Intent>} */
const transitions = new Map();

/**
 * The same verb on the same version of an order is the same intent, also after the page was drawn again.
 *
 * @param {Order} order
 * @param {string} verb
 */
export function transition(order, verb) {
  const name = `${order.id} ${order.version} ${verb}`;
  const intent = transitions.get(name) ?? new Intent();
  transitions.set(name, intent);
  return intent.send("POST", `orders/${order.id}/${verb}`, { version: order.version });
}

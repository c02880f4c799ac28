/** @file Calls the HTTP API. Every failure is an {@link ApiError}. */

import { withQuery } from "./router.js";
import * as session from "./session.js";

/** @import {Query} from "./router.js" */

/**
 * @typedef {object} Options
 * @property {Query} [query]
 * @property {Record<string, string>} [headers]
 * @property {unknown} [body] sent as JSON
 * @property {string} [token] instead of the signed-in user's
 * @property {boolean} [slow] waits for as long as it takes
 */

const PATIENCE_MS = 30_000;

export class ApiError extends Error {
  /**
   * @param {number} status 0 if no answer arrived
   * @param {{type?: string, detail?: string, errors?: {field: string, detail: string}[]}} problem
   * @param {boolean} [passing] whether the same request may well succeed in a moment
   */
  constructor(status, problem, passing = false) {
    super(problem.detail ?? `The service answered with status ${status}`);
    this.status = status;
    this.problem = problem.type?.replace("urn:semel:problem:", "");
    this.fields = problem.errors ?? [];
    this.passing = passing;
  }
}

/**
 * A token that the service refuses is dropped from the session.
 *
 * @template T
 * @param {string} method
 * @param {string} path below `/api/`
 * @param {Options} options
 * @param {(response: Response) => Promise<T>} read
 * @returns {Promise<T>}
 */
export async function request(method, path, options, read) {
  const token = options.token ?? session.token() ?? "";
  const json = options.body === undefined ? undefined : JSON.stringify(options.body);
  try {
    if (!/^[\w.-]+$/.test(token)) {
      throw new ApiError(401, { detail: "A token is three groups of letters and digits with dots between them" });
    }
    const response = await fetch(withQuery(`api/${path}`, options.query ?? {}), {
      method,
      headers: {
        Authorization: `Bearer ${token}`,
        ...(json && { "Content-Type": "application/json" }),
        ...options.headers,
      },
      body: json,
      cache: "no-store",
      signal: options.slow ? null : AbortSignal.timeout(PATIENCE_MS),
    });
    if (response.ok) return await read(response);
    const passing = response.headers.has("Retry-After") || [502, 503, 504].includes(response.status);
    throw new ApiError(response.status, await response.json().catch(() => ({})), passing);
  } catch (error) {
    if (!(error instanceof ApiError)) {
      throw new ApiError(0, { detail: "Check that the service is running and that you are online" }, true);
    }
    if (error.status === 401) session.drop(token, error.message);
    throw error;
  }
}

/**
 * @param {string} path
 * @param {Query} [query]
 * @param {Options} [options]
 */
export const get = (path, query, options) => request("GET", path, { query, ...options }, (answer) => answer.json());

/**
 * For the outbox's actions, which take no key. Order commands go through an intent.
 *
 * @param {string} path
 */
export const post = (path) => request("POST", path, {}, (answer) => answer.json());

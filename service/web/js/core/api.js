/** Requests to the public API. Addresses are relative, so that the client works under a path prefix. */

import { recall } from "./storage.js";

const PATIENCE_MILLISECONDS = 60_000;

/** A refusal by the server, or a server out of reach (`offline`, with no status). */
export class Problem extends Error {
  /**
   * @param {string} code
   * @param {number} status
   * @param {Record<string, any>} [members] The problem details, as sent.
   */
  constructor(code, status, members = {}) {
    super(members.detail ?? code);
    this.code = code;
    this.status = status;
    this.members = members;
  }

  /** The same request may well work in a moment. */
  get isPassing() {
    return [0, 429, 502, 503, 504].includes(this.status);
  }
}

/**
 * @typedef {object} Options
 * @property {string} [token]
 * @property {unknown} [body]
 * @property {Record<string, string>} [headers]
 * @property {AbortSignal} [signal]
 * @property {boolean} [keepalive]
 */

/** Sends `key-needed` when the server is guarded by an API key that this browser lacks. */
export const serverEvents = new EventTarget();

/**
 * @param {"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} method
 * @param {string} path
 * @param {Options} [options]
 */
export async function request(method, path, { token, body, headers, signal, keepalive } = {}) {
  const apiKey = recall("apiKey");
  // Built apart from the sending, so that a fault here is never taken for a dead network.
  const options = {
    method,
    headers: {
      ...headers,
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(apiKey && { "X-API-Key": apiKey }),
      ...(body !== undefined && { "Content-Type": "application/json" }),
    },
    body: JSON.stringify(body),
    signal: signal ?? AbortSignal.timeout(PATIENCE_MILLISECONDS),
    keepalive,
  };
  const response = await reachable(() => fetch(`v1/${path}`, options));
  if (response.ok) return response;
  // A proxy's own error page is not JSON.
  const members = await response.json().catch(() => ({}));
  if (members.code === "api_key_required") serverEvents.dispatchEvent(new Event("key-needed"));
  throw new Problem(
    members.code ?? (response.status === 413 ? "body_too_large" : "offline"),
    response.status,
    members,
  );
}

/**
 * @param {Parameters<typeof request>} parameters
 * @returns {Promise<any>}
 */
export async function json(...parameters) {
  const response = await request(...parameters);
  return reachable(() => response.json());
}

/**
 * An address for a file that needs a token. The caller revokes it.
 * @param {Parameters<typeof request>} parameters
 */
export async function objectUrl(...parameters) {
  const response = await request(...parameters);
  return URL.createObjectURL(await reachable(() => response.blob()));
}

/**
 * @template Result
 * @param {() => Promise<Result>} attempt
 * @param {() => boolean} stillWanted
 * @returns {Promise<Result>}
 */
export async function persistently(attempt, stillWanted) {
  for (let failures = 0; ; failures++) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof Problem && error.isPassing && stillWanted())) throw error;
      await pause(Math.min(250 * 2 ** failures, 3000));
    }
  }
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * @template Result
 * @param {() => Promise<Result>} transfer
 */
export async function reachable(transfer) {
  try {
    return await transfer();
  } catch {
    throw new Problem("offline", 0);
  }
}

/** For `Idempotency-Key`. `crypto.randomUUID` is missing on a plain http page. */
export function randomKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

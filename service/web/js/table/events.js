import { reachable } from "../core/api.js";

/**
 * The data of each server-sent event, and null for each sign of life. `EventSource` would not do: it
 * cannot send a bearer token.
 * @param {Response} response
 * @returns {AsyncGenerator<string | null>}
 */
export async function* eventsOf(response) {
  const reader = response.body?.getReader();
  const decoder = new TextDecoder();
  let unread = "";
  while (reader) {
    const { done, value } = await reachable(() => reader.read());
    if (done) return;
    const events = (unread + decoder.decode(value, { stream: true })).split(/\r?\n\r?\n/);
    unread = events.pop() ?? "";
    yield null;
    for (const event of events) {
      const data = event.split(/\r?\n/).filter((line) => line.startsWith("data:"));
      if (data.length) yield data.map((line) => line.slice("data:".length)).join("\n");
    }
  }
}

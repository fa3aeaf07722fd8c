// Calling the HTTP API, and the addresses of the pages.

const ROLES = ["reader", "contributor", "reviewer"];

export const session = { caller: null };

export class ApiError extends Error {
  constructor(status, detail) {
    super(detail);
    this.status = status;
  }
}

export function may(role) {
  return Boolean(session.caller) && ROLES.indexOf(session.caller.role) >= ROLES.indexOf(role);
}

export function address(path, parameters = {}) {
  const pairs = Object.entries(parameters).flatMap(([name, given]) =>
    [given].flat().map((value) => [name, value]),
  );
  const query = new URLSearchParams(pairs.filter(([, value]) => value != null && value !== "")).toString();
  return query ? `${path}?${query}` : path;
}

export const pageOf = {
  card: (id) => address("/browse/card", { id }),
  diff: (id, then) => address(`/review/${encodeURIComponent(id)}`, { then }),
  question: (q) => address("/", { q }),
  source: (id) => address("/browse/source", { id }),
  quote: (claim, quote, key) =>
    address("/browse/source", {
      id: quote?.source_id,
      claim,
      start: quote?.start,
      at: quote?.start == null ? quote?.locator : null,
      key,
    }),
};

export const diffPath = (id) => `/v1/diffs/${encodeURIComponent(id)}`;

export function get(path, parameters, signal) {
  return call(address(path, parameters), { signal });
}

export function post(path, body = {}, signal) {
  if (body instanceof FormData) return call(path, { method: "POST", body, signal });
  const headers = { "Content-Type": "application/json" };
  return call(path, { method: "POST", headers, body: JSON.stringify(body), signal });
}

export function remove(path) {
  return call(path, { method: "DELETE" });
}

/** The items of a list, from whole pages, until there are `enough`. `next` is where the rest begins. */
export async function collect(path, enough = Infinity, signal) {
  const items = [];
  let next = path;
  while (next && items.length < enough) {
    const page = await get(next, {}, signal);
    items.push(...page.items);
    next = page.next;
  }
  return { items, next };
}

export const inProgress = (diff) => ["received", "approved"].includes(diff.status);

/** The diff, once the agents are done with it. `shown` gets it about every second until then. */
export async function settled(id, shown = () => {}, signal) {
  let diff = await get(diffPath(id), { wait: 0.3 }, signal);
  while (inProgress(diff)) {
    shown(diff);
    diff = await get(diffPath(id), { wait: 1 }, signal);
  }
  return diff;
}

async function call(path, options) {
  let reply;
  try {
    reply = await fetch(path, options);
  } catch (error) {
    if (options.signal?.aborted) throw error;
    throw new ApiError(0, "The server cannot be reached. Is it still running?");
  }
  if (reply.ok) return reply.status === 204 ? null : reply.json();
  const problem = await reply.json().catch(() => ({}));
  if (reply.status === 401 && session.caller) {
    session.caller = null;
    dispatchEvent(new Event("signedout"));
  }
  throw new ApiError(reply.status, problem.detail ?? `The server replied ${reply.status}.`);
}

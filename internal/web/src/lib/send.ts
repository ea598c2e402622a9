// Sends a request, and tells the API's reply from what a proxy or a Wi-Fi's login page sends in its place.
import type { Problem, Request } from "./api.ts";
import { noteServerTime } from "./clock.ts";

/** The status is 0 if there was no answer. */
export type Reply<Content> = {
  status: number;
  content?: Content;
  problem?: Problem;
  etag?: string;
  retryAfterMs?: number;
};

export type Fetch = (path: string, options: RequestInit & { signal: AbortSignal }) => Promise<Response>;

/** The page's own address may hold a user and a password, which fetch refuses. */
export const fetchBesidePage: Fetch = (path, options) => fetch(location.origin + location.pathname + path, options);

const noAnswer = { status: 0, problem: { reason: "no_answer" } };

/** Sends a request once, and never throws. A reply that is not the one to this request counts as no answer. */
export async function send<Content>(
  request: Request<Content>,
  signal: AbortSignal,
  transport = fetchBesidePage,
): Promise<Reply<Content>> {
  const { path, method, body, headers } = request;
  try {
    const response = await transport(path, {
      method,
      body: JSON.stringify(body),
      headers: body ? { ...headers, "Content-Type": "application/json" } : headers,
      cache: "no-store",
      signal,
    });
    noteServerTime(response.headers.get("Date"));
    return await read(response, request);
  } catch {
    return noAnswer;
  }
}

async function read<Content>(response: Response, request: Request<Content>): Promise<Reply<Content>> {
  const { status, headers } = response;
  if (status === 204) return request.proof === null ? { status } : noAnswer;
  if (status === 304) return request.headers?.["If-None-Match"] ? { status } : noAnswer;

  const isImage = headers.get("Content-Type") === "image/svg+xml";
  const content: unknown = isImage ? { svg: await response.text() } : await response.json();
  if (response.ok) {
    const etag = headers.get("ETag") ?? undefined;
    return hasField<Content>(content, request.proof) ? { status, content, etag } : noAnswer;
  }
  const retryAfterMs = 1000 * Number(headers.get("Retry-After")) || 0;
  return hasField<Problem>(content, "reason") ? { status, problem: content, retryAfterMs } : noAnswer;
}

function hasField<Content>(content: unknown, field: string | null): content is Content {
  return field !== null && content instanceof Object && field in content;
}

/** Sends a request once, and gives it up after ten seconds. */
export function sendBriefly<Content>(request: Request<Content>) {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), 10_000);
  return send(request, timeout.signal).finally(() => clearTimeout(timer));
}

const mostReadInTurn = 10;

/** Reads the first few of some ids, briefly. It does so one by one, which leaves the browser its other connections. */
export async function readInTurn<Content>(
  ids: string[],
  requestFor: (id: string) => Request<Content>,
  signal: AbortSignal,
  onReply: (id: string, reply: Reply<Content>) => void,
) {
  for (const id of ids.slice(0, mostReadInTurn)) {
    if (signal.aborted) return;
    onReply(id, await sendBriefly(requestFor(id)));
  }
}

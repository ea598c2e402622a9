// Tells the API's replies from those that a proxy or a Wi-Fi's login page sends in their place.
import { noAnswer, send, type Reply, type Request } from "./api.ts";

/** A field that the reply to a path must have. Every other path answers with a game, or with a guess's result. */
const fieldByPath: [RegExp, string][] = [
  [/\/hint$/, "candidates"],
  [/\/review$/, "turns"],
  [/\?player=/, "games"],
  [/^challenges(\/[^/]*)?$/, "standings"],
];

function isAnswer({ path, method, headers }: Request, { status, content }: Reply): boolean {
  if (method === "DELETE") return status === 204;
  if (status === 304) return Boolean(headers?.["If-None-Match"]);
  if (path === "qr.svg") return typeof content === "string";
  const [, field = "remaining_guesses"] = fieldByPath.find(([pattern]) => pattern.test(path)) ?? [];
  return content?.[field] !== undefined;
}

/** Sends a request once. A success that is not the reply to this request counts as no answer. */
export async function sendOnce(request: Request, signal: AbortSignal, transport?: typeof fetch) {
  const reply = await send(request, signal, transport);
  return reply.problem || isAnswer(request, reply) ? reply : noAnswer;
}

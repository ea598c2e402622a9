// Tells the API's replies from those that a proxy or a Wi-Fi's login page sends in their place.
/** @import {Reply, Request} from "./api.js" */
import { noAnswer, send } from "./api.js";

/**
 * A field that the reply to a path must have. Every other path answers with a game, or with a guess's result.
 *
 * @type {[RegExp, string][]}
 */
const fieldByPath = [
  [/\/hint$/, "candidates"],
  [/\/review$/, "turns"],
  [/\?player=/, "games"],
  [/^challenges(\/[^/]*)?$/, "standings"],
];

/** @type {(request: Request, reply: Reply) => boolean} */
function isAnswer({ path, method, headers }, { status, content }) {
  if (method === "DELETE") return status === 204;
  if (status === 304) return Boolean(headers?.["If-None-Match"]);
  if (path === "qr.svg") return typeof content === "string";
  const [, field = "remaining_guesses"] = fieldByPath.find(([pattern]) => pattern.test(path)) ?? [];
  return content?.[field] !== undefined;
}

/**
 * Sends a request once. A success that is not the reply to this request counts as no answer.
 *
 * @type {typeof send}
 */
export async function sendOnce(request, signal, transport) {
  const reply = await send(request, signal, transport);
  return reply.problem || isAnswer(request, reply) ? reply : noAnswer;
}

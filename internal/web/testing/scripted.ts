// A network and a clock that a test runs by hand.
import { VirtualClock } from "../simulation/network.ts";
import { Conversation } from "../src/lib/conversation.ts";

export class ScriptedEnvironment {
  clock = new VirtualClock();
  hidden = false;
  /** Every request so far, oldest first. */
  sent = [];
  #returnListeners = new EventTarget();

  now = () => this.clock.now;
  after = (ms, callback) => this.clock.after(ms, callback);
  random = () => 0;
  isHidden = () => this.hidden;
  onReturn = (listener, signal) => this.#returnListeners.addEventListener("return", listener, { signal });
  reportError = (error) => {
    throw error;
  };

  fetch = (path, { method = "GET", body, headers, signal }) =>
    new Promise((resolve, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason));
      const request = { line: `${method} ${path}`, body: body && JSON.parse(body), headers, signal };
      this.sent.push({ ...request, at: this.clock.now, resolve, reject });
    });

  /** The requests that the page still waits for, such as "GET games/g". */
  get inFlight() {
    return this.sent.filter(({ signal }) => !signal.aborted).map(({ line }) => line);
  }

  wait(ms = 0) {
    return this.clock.advance(ms);
  }

  /** Answers the latest request, which must be the one with this line. */
  async answer(line, content, status = 200, headers = {}) {
    await this.wait();
    const request = this.sent.at(-1);
    if (request?.line !== line || request.signal.aborted) throw new Error(`want ${line}, not [${this.inFlight}]`);
    request.resolve(replyOf(content, status, headers));
    await this.wait();
  }

  refuse(line, status, reason, headers) {
    return this.answer(line, { reason }, status, headers);
  }

  /** The player looks at the page again. */
  comeBack() {
    this.hidden = false;
    this.#returnListeners.dispatchEvent(new Event("return"));
    return this.wait();
  }
}

export const replyOf = (content, status = 200, headers = {}) => ({
  status,
  ok: status < 300,
  headers: new Headers(headers),
  json: async () => JSON.parse(JSON.stringify(content)),
});

/** Runs a conversation, and collects what it tells its screen. */
export function converse({ shown, challengeId, storedQueue = [] } = {}) {
  const [net, refusals, stops] = [new ScriptedEnvironment(), [], []];
  const conversation = new Conversation(net, storedQueue, {
    challengeId,
    onRefusal: ({ problem, dropped }) => refusals.push([problem.reason, ...dropped.map(({ digits }) => digits)]),
    onStop: ({ reason }) => stops.push(reason),
  });
  if (shown) conversation.show(shown, { isCurrent: true });
  conversation.run(new AbortController().signal);
  return { net, conversation, refusals, stops };
}

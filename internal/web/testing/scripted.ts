// A network and a clock that a test runs by hand.
import { VirtualClock, replyOf } from "../simulation/network.ts";
import type { Game } from "../src/lib/api.ts";
import { Conversation, type QueuedRequest } from "../src/lib/conversation.ts";
import type { Environment } from "../src/lib/retry.ts";
import type { Fetch } from "../src/lib/send.ts";

type Sent = {
  /** such as "GET games/g" */
  line: string;
  body?: Record<string, unknown>;
  headers: Headers;
  signal: AbortSignal;
  at: number;
  resolve: (response: Response) => void;
  reject: (error: unknown) => void;
};

export class ScriptedEnvironment implements Environment {
  clock = new VirtualClock();
  hidden = false;
  /** Every request so far, oldest first. */
  sent: Sent[] = [];
  #returns = new EventTarget();

  now = () => this.clock.now;
  after = (ms: number, callback: () => void) => this.clock.after(ms, callback);
  random = () => 0;
  isHidden = () => this.hidden;
  onReturn = (listener: () => void, signal: AbortSignal) =>
    this.#returns.addEventListener("return", listener, { signal });
  reportError = (error: unknown): void => {
    throw error;
  };

  fetch: Fetch = (path, { method = "GET", body, headers, signal }) =>
    new Promise((resolve, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason));
      const request = {
        line: `${method} ${path}`,
        body: body && JSON.parse(String(body)),
        headers: new Headers(headers),
      };
      this.sent.push({ ...request, signal, at: this.clock.now, resolve, reject });
    });

  /** The lines of the requests that the page still waits for. */
  get inFlight() {
    return this.sent.filter(({ signal }) => !signal.aborted).map(({ line }) => line);
  }

  wait(ms = 0) {
    return this.clock.advance(ms);
  }

  /** Answers the latest request, which must be the one with this line. */
  async answer(line: string, content: unknown, status = 200, headers: HeadersInit = {}) {
    await this.wait();
    const request = this.sent.at(-1);
    if (request?.line !== line || request.signal.aborted) throw new Error(`want ${line}, not [${this.inFlight}]`);
    request.resolve(replyOf(status, JSON.stringify(content), headers));
    await this.wait();
  }

  refuse(line: string, status: number, reason: string, headers?: HeadersInit) {
    return this.answer(line, { reason }, status, headers);
  }

  /** The player looks at the page again. */
  comeBack() {
    this.hidden = false;
    this.#returns.dispatchEvent(new Event("return"));
    return this.wait();
  }
}

type Start = { shown?: Game; challengeId?: string; storedQueue?: QueuedRequest[] };

/** Runs a conversation, and collects what it tells its screen. */
export function converse({ shown, challengeId, storedQueue = [] }: Start = {}) {
  const net = new ScriptedEnvironment();
  const refusals: string[][] = [];
  const stops: string[] = [];
  const conversation = new Conversation(net, storedQueue, {
    challengeId,
    onRefusal: ({ problem, dropped }) => refusals.push([problem.reason, ...dropped.map(({ digits }) => digits)]),
    onStop: ({ reason }) => stops.push(reason),
  });
  if (shown) conversation.show(shown, { isCurrent: true });
  conversation.run(new AbortController().signal);
  return { net, conversation, refusals, stops };
}

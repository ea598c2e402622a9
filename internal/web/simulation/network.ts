// Virtual time, and a bad network in front of a real server. The clock stands still during each real request.
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Fetch } from "../src/lib/send.ts";

export const server = process.env.CODEBREAKER_URL;

/** Asks the server itself, with no delay and no fault. */
export async function direct<Content>(method: string, path: string, body?: object, key = ""): Promise<Content> {
  const response = await fetch(`${server}/${path}`, {
    method,
    body: JSON.stringify(body),
    headers: { "Host-Key": key },
  });
  return response.json().catch(() => ({}));
}

/** Returns a function like Math.random, whose numbers follow from a seed. */
export function seededRandom(seed: number) {
  let state = Math.imul(seed, 0x9e3779b1) >>> 1 || 1;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

export class VirtualClock {
  now = 0;
  #timers = new Set<{ at: number; callback: () => unknown }>();

  after(ms: number, callback: () => unknown) {
    const timer = { at: this.now + ms, callback };
    this.#timers.add(timer);
    return () => this.#timers.delete(timer);
  }

  async advance(ms: number) {
    const end = this.now + ms;
    for (;;) {
      await nextTurn(); // lets the page react
      const [first] = [...this.#timers].sort((a, b) => a.at - b.at);
      if (!first || first.at > end) break;
      this.#timers.delete(first);
      this.now = first.at;
      await first.callback();
    }
    this.now = end;
  }
}

/** A real Response would read its body in real time, which virtual time cannot wait for. */
export function replyOf(status: number, text: string, headers: HeadersInit = {}) {
  return { status, headers: new Headers(headers), ok: status < 300, json: async () => JSON.parse(text) } as Response;
}

type Pending = { resolve: (response: Response) => void; reject: (error: unknown) => void };

/** A fault ends a request before it reaches the server, or takes the place of the reply. */
const faults: ((request: Pending) => void)[] = [
  ({ reject }) => reject(new TypeError("the connection broke")),
  () => {}, // it hangs
  ({ resolve }) => resolve(replyOf(200, "<h1>Log in to the Wi-Fi</h1>")),
  ({ resolve }) => resolve(replyOf(200, `{"captive":true}`)),
  ({ resolve }) => resolve(replyOf(204, "")),
  ({ resolve }) => resolve(replyOf(500, `{"reason":"internal"}`)),
  ({ resolve }) => resolve(replyOf(503, `{"reason":"store_unavailable"}`, { "Retry-After": "2" })),
];

export class Network {
  isCalm = false;
  /** The POSTs that the server has carried out, whether or not their replies arrived. */
  carriedOut: { path: string; content: { guess?: string; turn?: number } }[] = [];

  constructor(
    readonly clock: VirtualClock,
    readonly random: () => number,
  ) {}

  fetch(path: string, { method, body, headers, signal }: Parameters<Fetch>[1]) {
    return new Promise<Response>((resolve, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason));
      // A request that the page has given up on still travels.
      this.#travel({ resolve, reject }, async () => {
        const response = await fetch(`${server}/${path}`, { method, body, headers });
        const text = await response.text();
        if (method === "POST" && response.ok) this.carriedOut.push({ path, content: JSON.parse(text) });
        this.#travel({ resolve, reject }, () => resolve(replyOf(response.status, text, response.headers)));
      });
    });
  }

  #travel(request: Pending, arrive: () => unknown) {
    if (this.isCalm) return this.clock.after(10, arrive);
    const delayMs = this.random() * (this.random() < 0.15 ? 7000 : 300);
    const fault = this.random() < 0.15 && faults[Math.floor(this.random() * faults.length)];
    return this.clock.after(delayMs, fault ? () => fault(request) : arrive);
  }
}

import assert from "node:assert/strict";
import { test } from "node:test";
import * as tabHistory from "./tab-history.ts";

/** Opens the page after another one, in a tab that keeps 50 entries. */
function openTab(address: string) {
  const events = new EventTarget();
  let entries = ["http://before.example/", address].map((url) => ({ url: new URL(url), state: null as unknown }));
  let index = 1;
  const replaceState = (state: unknown, _: string, url = entries[index].url.href) =>
    (entries[index] = { state, url: new URL(url, entries[index].url) });
  const history = {
    get length() {
      return entries.length;
    },
    get state() {
      return entries[index].state;
    },
    replaceState,
    pushState(state: unknown, _: string, url: string) {
      entries = [...entries.slice(0, index + 1), { state, url: new URL(url, entries[index].url) }].slice(-50);
      index = entries.length - 1;
    },
    go(steps: number) {
      const { hash } = location;
      if (entries[index + steps]) index += steps;
      events.dispatchEvent(new Event("popstate"));
      if (location.hash !== hash && location.host === "game.example") events.dispatchEvent(new Event("hashchange"));
    },
  };
  const document = {
    get URL() {
      return entries[index].url.href;
    },
  };
  Object.assign(globalThis, { document, history, addEventListener: events.addEventListener.bind(events) });
  Object.defineProperty(globalThis, "location", { get: () => entries[index].url, configurable: true });
  tabHistory.follow(() => {});
}

test("Quit leads to the page before, also after Back between two entries with one address", () => {
  openTab("http://game.example/#daily");
  tabHistory.push("#daily=2026-03-01");
  tabHistory.replace("#daily");
  history.go(-1);
  assert.ok(tabHistory.goBack());
  assert.equal(location.host, "before.example");
});

test("Quit leads to the page before, after any number of screens", () => {
  openTab("http://game.example/");
  for (let screen = 1; screen <= 60; screen++) tabHistory.push(`#${screen}`);
  assert.equal(location.hash, "#60");
  assert.ok(tabHistory.goBack());
  assert.equal(location.host, "before.example");
});

test("a prefix gets its slash, and secrets outlast a reload without being in the address", () => {
  const id = crypto.randomUUID();
  openTab("http://game.example/mastermind?from=chat#daily");
  tabHistory.replace(`#challenge=${id}`, { key: "k3y", seat: id, seats: [{ player: "Ada" }] });
  tabHistory.follow(() => {});
  assert.equal(location.href, `http://game.example/mastermind/?from=chat#challenge=${id}`);
  assert.deepEqual(tabHistory.currentRoute(), {
    kind: "challenge",
    id,
    key: "k3y",
    seat: id,
    seats: [{ player: "Ada" }],
  });
});

test("a prefix after two slashes is not taken for a host", () => {
  openTab("http://game.example//mastermind#daily");
  assert.equal(location.href, "http://game.example//mastermind/#daily");
});

test("a tab keeps its seat on other screens, through Back and through a reload, and a new tab has none", () => {
  openTab("http://game.example/#challenge=c");
  tabHistory.setPlayer("c", "Sam");
  tabHistory.push("#daily");
  tabHistory.push("#challenge=c");
  assert.equal(tabHistory.playerIn("c"), "Sam");
  tabHistory.setPlayer("c", "Bo");
  history.go(-2);
  tabHistory.follow(() => {});
  assert.equal(tabHistory.playerIn("c"), "Bo");
  openTab("http://game.example/#challenge=c");
  assert.equal(tabHistory.playerIn("c"), undefined);
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { isLocal, ofHost, parse } from "./address.ts";

const id = "7c1d4e52-93b0-4f6a-8d27-5a1e0c9b3f48";
const secrets = { key: "k3y", seat: "0b6f2c1e-6a0e-4d0b-9a54-3f1c2d7e8a90" };

test("an address names its place, whatever a chat has added", () => {
  for (const [hash, route] of Object.entries({
    "": { kind: "solo", id: "" },
    [`#${id.toUpperCase()}).`]: { kind: "solo", id },
    "#daily.": { kind: "daily", id: "" },
    "#Daily%3D2026-12-25,&fbclid=x": { kind: "daily", id: "2026-12-25" },
    "#daily=soon": { kind: "daily", id: "soon" },
    [`#challenge=${id}?utm_source=x`]: { kind: "challenge", id },
    [`#challenge=${id}&amp;watch.`]: { kind: "watch", id },
    [`#challenge=${id}&host=k3y&watch`]: { kind: "watch", id },
    [`#challenge%3D${id}%26host%3Dk3y.`]: { kind: "host", id, key: "k3y" },
    [`#challenge=${id}&host`]: { kind: "host", id },
    [ofHost(id, "k3y")]: { kind: "host", id, key: "k3y" },
    [`#challenge=%20${id}&key=k3y&seat=${secrets.seat}`]: { kind: "challenge", id, ...secrets },
    "#move=a-b_C.": { kind: "transfer", id: "a-b_C" },
  })) {
    assert.deepEqual(JSON.parse(JSON.stringify(parse(hash))), route, hash);
  }
});

test("an id that is no UUID names nothing", () => {
  for (const hash of [
    ofHost(id.slice(1), "k3y"),
    `#challenge=${id.slice(0, -1)}&seat=${secrets.seat}`,
    `#hallenge=${id.slice(1)}&host=k3y`,
    "#challenge=",
    "#nope",
  ])
    assert.deepEqual(parse(hash), { kind: "broken", id: "" }, hash);
});

test("a link to this machine is known as one", () => {
  for (const host of ["localhost:8080", "app.localhost", "127.0.0.2", "[::1]:80", "0.0.0.0"])
    assert.ok(isLocal(`http://${host}/`), host);
  for (const host of ["192.168.1.20:8080", "localhost.example", "127.example"])
    assert.ok(!isLocal(`http://${host}/`), host);
});

import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { range } from "../../../core/collections.ts";
import { retryAfterMs, Scheduler } from "./scheduler.ts";

vi.mock("node:timers/promises", () => ({ setTimeout: (ms) => new Promise((resolve) => setTimeout(resolve, ms)) }));
beforeEach(() => void vi.useFakeTimers({ now: 1e9 }));
afterEach(() => void vi.useRealTimers());

/** When each try began, and how each request ended. A reply takes 100 ms. */
async function timeline(urls, pace, answer = (_nth) => ({ status: 200, headers: {} })) {
  const [scheduler, starts] = [new Scheduler(), []];
  const attempt = () => {
    const reply = answer(starts.push(Date.now() - 1e9));
    return new Promise((resolve) => setTimeout(resolve, 100, reply));
  };
  const ends = Promise.all(urls.map((url) => scheduler.send(url, pace, attempt).then(({ status }) => status, String)));
  await vi.runAllTimersAsync();
  return { starts, ends: await ends };
}

const [A, B] = ["http://a.example/", "http://b.example/"];
const EAGER = { delayMs: 0, concurrency: 1 };

test("a host's delay runs from its last reply, and holds up no other host", async () => {
  expect((await timeline([A, A, A, B], { delayMs: 1000, concurrency: 2 })).starts).toEqual([0, 0, 1100, 2200]);
});

test("no more than sixteen requests are in flight", async () => {
  const urls = range(17).map((n) => `http://${n}.example/`);
  expect((await timeline(urls, EAGER)).starts).toEqual([...Array(16).fill(0), 100]);
});

test("Retry-After is waited out by every request to the host", async () => {
  const answer = (nth) =>
    nth === 1 ? { status: 429, headers: { "retry-after": "60" } } : { status: 200, headers: {} };
  expect(await timeline([A, A], EAGER, answer)).toEqual({ starts: [0, 60_100, 60_200], ends: [200, 200] });
});

test("a fault is tried again three times, ever later, and a host that keeps failing is given up", async () => {
  const broken = () => ({ status: 500, headers: {} });
  expect(await timeline([A], EAGER, broken)).toEqual({
    starts: [0, 600, 1700, 3800],
    ends: ["Refusal: HTTP status 500"],
  });
  expect((await timeline(Array(10).fill(A), EAGER, broken)).ends.at(-1)).toContain("the site keeps failing");
});

test("Retry-After is seconds, or a date by the server's clock", () => {
  const date = "Fri, 31 Dec 1999 23:59:00 GMT";
  expect(retryAfterMs({ "retry-after": "120" }, 0)).toBe(120_000);
  expect(retryAfterMs({ "retry-after": "Fri, 31 Dec 1999 23:59:59 GMT", date }, Date.now())).toBe(59_000);
  expect(retryAfterMs({ "retry-after": "soon" }, 0)).toBe(0);
});

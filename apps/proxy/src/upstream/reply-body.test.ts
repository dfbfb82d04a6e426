import { expect, test } from "vitest";
import { ReplyBody } from "./reply-body";

function openBody() {
  const controller = {
    paused: false,
    pause: () => Object.assign(controller, { paused: true }),
    resume: () => Object.assign(controller, { paused: false }),
  };
  return { controller, body: new ReplyBody(controller) };
}

const textOf = async (next) => (await next).value.toString();

test("a reader that waits gets what came together as one chunk, without waiting for more", async () => {
  const bodies = [openBody().body, openBody().body];
  const waiting = bodies.map((body) => textOf(body.next()));
  for (const text of ["a", "b"]) for (const [at, body] of bodies.entries()) body.add(Buffer.from(text + at));
  expect(await Promise.all(waiting)).toEqual(["a0b0", "a1b1"]);
});

test("what came before a break is read first", async () => {
  const { body } = openBody();
  const first = textOf(body.next());
  body.add(Buffer.from("a"));
  body.end(new Error("cut"));
  expect(await first).toBe("a");
  await expect(body.next()).rejects.toThrow("cut");
});

test("an unread body pauses its connection until more is asked for", async () => {
  const { body, controller } = openBody();
  body.add(Buffer.alloc(64 * 1024));
  expect(controller.paused).toBe(true);
  await body.next();
  void body.next();
  expect(controller.paused).toBe(false);
});

import { IncomingMessage, ServerResponse } from "node:http";
import { Socket } from "node:net";
import { expect, test } from "vitest";
import { BodyRoom } from "./body-room";
import { Responder } from "./responder";
import { chatWire } from "./wires/chat/wire";

test("a stream's request takes up room only until its answer has begun", () => {
  const room = new BodyRoom();
  const caller = { grant: { project: "docs", prefix: "lk_one" }, agent: "ada" };
  const responses = [];
  const claim = () => {
    const response = new ServerResponse(new IncomingMessage(new Socket()));
    room.enter(caller, response)(2 ** 25);
    responses.push(response);
  };
  expect(() => {
    for (;;) claim();
  }).toThrow("request bodies in flight");

  new Responder(responses[0], chatWire).writeStream("data: {}\n\n");
  claim();
  responses[0].emit("close");
  expect(claim).toThrow("request bodies in flight");
});

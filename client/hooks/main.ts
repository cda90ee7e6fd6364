// `lanekeeper hook`. It runs before every tool call, so it is a bundle of its own that loads next to nothing.
import { text } from "node:stream/consumers";
import { messageOf } from "@/client/hub-error";
import { Problem } from "@/common/errors";
import { claudeCode } from "./adapters/claude-code";
import { codex } from "./adapters/codex";
import { cursor, isFromCursor } from "./adapters/cursor";
import { plugin } from "./adapters/plugin";
import type { Adapter, Answer, HookEvent } from "./event";
import { type Link, openLink } from "./link";
import { type Harness, type HookOptions, readArguments } from "./options";
import { respond } from "./respond";

const ADAPTERS: Record<Harness, Adapter> = {
  "claude-code": claudeCode,
  codex,
  cursor,
  opencode: plugin,
  pi: plugin,
};

async function readPayload(): Promise<object> {
  try {
    const payload: unknown = JSON.parse(await text(process.stdin));
    if (typeof payload === "object" && payload && !Array.isArray(payload)) return payload;
  } catch {
    // The parser's message would quote the event.
  }
  throw new Problem("invalid", "A hook needs its harness's event on standard input, as a JSON object.");
}

async function answerEvent(options: HookOptions, event: HookEvent): Promise<Answer> {
  let link: Link;
  try {
    link = openLink(options, event.conversation);
  } catch (error) {
    // A worker gives its command no key, and enforces holds itself.
    if (event.kind !== "prompt" || process.env.LANEKEEPER_TASK_ID) return {};
    return { notice: `Holds do not reach this conversation. ${messageOf(error)}` };
  }
  return respond(link, event, ADAPTERS[options.harness].maxContinuations).catch((error) => ({
    notice: messageOf(error),
  }));
}

async function main(): Promise<void> {
  const options = readArguments(process.argv.slice(2));
  const payload = await readPayload();
  // Cursor also runs the hooks that are installed for Claude Code.
  if (options.harness === "claude-code" && isFromCursor(payload)) options.harness = "cursor";
  const adapter = ADAPTERS[options.harness];
  const event = adapter.read(payload);
  if (!event) return;
  const answer = await answerEvent(options, event);
  if (answer.notice) console.error((answer.notice = `Lanekeeper: ${answer.notice}`));
  const json = JSON.stringify(adapter.write(answer, event, payload));
  if (json !== "{}") process.stdout.write(`${json}\n`);
}

main().catch((error) => {
  console.error(`lanekeeper: ${messageOf(error)}`);
  // Never 2, which a harness takes for a denial, or for an order to continue.
  process.exitCode = 1;
});

// The process that renews a conversation's lease between hooks, and lands its ending if the hub was away.
import { pause } from "@/client/patience";
import { HEARTBEAT_MS } from "@/common/hub-timing";
import { checkIn, heed } from "./check-in";
import { changeConversation, readConversation } from "./conversation";
import { endTask, GIVEN_BACK, sendEnding } from "./end-task";
import { type Link, openLink } from "./link";
import { readArguments } from "./options";
import { isRunning } from "./processes";

/** An hour's worth. After that, the end of the conversation's next turn sends the ending. */
const MAX_FAILED_SENDS = 3_600_000 / HEARTBEAT_MS;

async function keep(link: Link, harnessPid: number): Promise<void> {
  for (let failedSends = 0; failedSends < MAX_FAILED_SENDS; ) {
    await pause(HEARTBEAT_MS);
    // Read first without the lock, which would make the folder again after someone has removed it.
    const seen = readConversation(link);
    if (!seen.unsent && (!seen.task || seen.task.stopped)) return;
    const word = seen.task && (await checkIn(link, seen));
    const isReplaced = await changeConversation(link, async (state) => {
      if (state.keeperPid !== process.pid) return true;
      if (word) heed(state, word);
      if (!isRunning(harnessPid)) endTask(state, GIVEN_BACK);
      await sendEnding(link, state).catch(() => failedSends++);
      return false;
    });
    if (isReplaced) return;
  }
}

const [harnessPid, conversation = "", ...args] = process.argv.slice(2);
void keep(openLink(readArguments(args), conversation), Number(harnessPid));

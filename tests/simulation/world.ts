import { MESSAGES } from "@/tests/support/fleet";
import { hubClient, letPass, sweep, testHub } from "@/tests/support/hub";
import { testServer } from "@/tests/support/server";

const AGENTS = Array.from({ length: 12 }, (_, index) => `agent-${index}`);

/** A fleet in which everything that happens is drawn from one seed. `tamper` is applied to each server that starts. */
export async function openWorld(dialect, seed, tamper) {
  const fleet = await testHub(dialect);
  const { storage, clock, projectKey } = fleet;
  const startServer = async () => tamper(await testServer(dialect, { storage, clock }));
  const servers = [tamper(fleet), ...(dialect === "postgresql" ? [await startServer()] : [])];

  let state = seed;
  function below(limit) {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  }
  const pick = (items) => items[below(items.length)];
  const clientOf = (agent) => hubClient(pick(servers).url, projectKey, { "x-lanekeeper-agent": agent });
  for (const agent of AGENTS) await clientOf(agent).progress({ phase: "execution_finished" });

  return {
    servers,
    below,
    pick,
    clientOf,
    agents: AGENTS,
    provider: fleet.local,
    /** Every lease ever granted. Its holder may come back to it at any time, as a process that was frozen does. */
    executions: [],
    taskIds: [],
    /** Holds whose placing has returned and whose release has not begun. */
    holds: new Set(),
    chat: (token, agent) =>
      fetch(`${pick(servers).url}/v1/chat/completions`, {
        method: "POST",
        headers: { authorization: `Bearer ${token}`, "x-lanekeeper-agent": agent },
        body: JSON.stringify({ model: "main", messages: MESSAGES }),
      }),
    projectKey,
    /** What happens between rounds: mostly little, sometimes a long wait, a jump of the clock or a restart. */
    async upheave() {
      const roll = below(40);
      if (roll < 3) await letPass(servers, 75_000);
      else if (roll < 5) clock.advance(roll === 3 ? 3_600_000 : -30_000);
      else if (roll === 5) {
        await servers[0].close();
        servers[0] = await startServer();
      } else clock.advance(2000);
      await Promise.all(servers.map(sweep));
      // The second that other replicas are allowed.
      await Promise.all(servers.map(({ core }) => core.events.applyCommitted()));
    },
  };
}

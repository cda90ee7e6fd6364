// Each client, set up as docs/clients.md says. `ask(space, { url, key }, prompt, { args, env })` runs one turn on the
// chain `main`, and `shellCall(command)` is the tool call by which a model has the client run a command.

export const claudeCode = {
  name: "Claude Code",
  wire: "messages",
  shellCall: (command) => ({ name: "Bash", input: { command } }),
  ask: (space, { url, key }, prompt, { args = [], env } = {}) =>
    space.run("claude", ["--print", prompt, "--allowedTools", "Bash", ...args], {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_AUTH_TOKEN: key,
      ANTHROPIC_MODEL: "main",
      ...env,
    }),
};

export const codex = {
  name: "Codex",
  wire: "responses",
  shellCall: (cmd) => ({ name: "exec_command", input: { cmd } }),
  ask(space, { url, key }, prompt, { args = [], env } = {}) {
    space.write(
      ".codex/config.toml",
      `model = "main"
model_provider = "lanekeeper"

[model_providers.lanekeeper]
name = "Lanekeeper"
base_url = "${url}/v1"
env_key = "LANEKEEPER_KEY"
wire_api = "responses"
`,
    );
    return space.run("codex", ["exec", "--skip-git-repo-check", ...args, prompt], {
      LANEKEEPER_KEY: key,
      ...env,
    });
  },
};

export function openCode(wire) {
  const npm = {
    chat: "@ai-sdk/openai-compatible",
    messages: "@ai-sdk/anthropic",
    responses: "@ai-sdk/openai",
  };
  return {
    name: `OpenCode on ${wire}`,
    wire,
    shellCall: (command) => ({ name: "bash", input: { command, description: "Run a command" } }),
    ask(space, { url, key }, prompt, { args = [], env } = {}) {
      const options = { baseURL: `${url}/v1`, apiKey: "{env:LANEKEEPER_KEY}" };
      space.write("project/opencode.json", {
        model: "lanekeeper/main",
        provider: { lanekeeper: { npm: npm[wire], options, models: { main: {} } } },
      });
      // Without a title it would make a call of its own to invent one.
      return space.run("opencode", ["run", "--title", "Test", ...args, prompt], {
        LANEKEEPER_KEY: key,
        ...env,
      });
    },
  };
}

export function pi(wire) {
  const api = { chat: "openai-completions", messages: "anthropic-messages", responses: "openai-responses" };
  return {
    name: `Pi on ${wire}`,
    wire,
    shellCall: (command) => ({ name: "bash", input: { command } }),
    ask(space, { url, key }, prompt, { args = [], env } = {}) {
      const baseUrl = wire === "messages" ? url : `${url}/v1`;
      space.write(".pi/agent/models.json", {
        providers: { lanekeeper: { baseUrl, apiKey: key, api: api[wire], models: [{ id: "main" }] } },
      });
      return space.run("pi", ["--model", "lanekeeper/main", ...args, "--print", prompt], env);
    },
  };
}

import { quote } from "shlex";

interface Connection {
  /** The server's address, without `/v1`. */
  url: string;
  key: string;
  model: string;
}

interface Client {
  label: string;
  note?: string;
  snippets(connection: Connection): { title: string; text: string }[];
}

/** Also a string of TOML, JavaScript and Python. */
const text = (value: string) => JSON.stringify(value);
const json = (value: unknown) => JSON.stringify(value, null, 2);
const HELLO = '[{"role": "user", "content": "Hello"}]';

function inShell(variables: Record<string, string>, ...commands: string[]) {
  const exports = Object.entries(variables).map(([name, value]) => `export ${name}=${quote(value)}`);
  return { title: "In a shell", text: [...exports, ...commands].join("\n") };
}

export const CLIENTS: Record<string, Client> = {
  "claude-code": {
    label: "Claude Code",
    note: "For a name that it does not know, it assumes a window of a million tokens: set CLAUDE_CODE_MAX_CONTEXT_TOKENS to the smallest in the chain. Anthropic does not support Claude Code on other makers' models.",
    snippets: ({ url, key, model }) => [
      inShell(
        {
          ANTHROPIC_BASE_URL: url,
          ANTHROPIC_AUTH_TOKEN: key,
          ANTHROPIC_MODEL: model,
          // Its background work and subagents ask for these by name.
          ANTHROPIC_DEFAULT_OPUS_MODEL: model,
          ANTHROPIC_DEFAULT_SONNET_MODEL: model,
          ANTHROPIC_DEFAULT_HAIKU_MODEL: model,
        },
        "claude",
      ),
    ],
  },
  codex: {
    label: "Codex",
    snippets: ({ url, key, model }) => [
      {
        title: "In ~/.codex/config.toml, above any other table",
        text: `model = ${text(model)}
model_provider = "lanekeeper"

[model_providers.lanekeeper]
name = "Lanekeeper"
base_url = ${text(`${url}/v1`)}
env_key = "LANEKEEPER_KEY"
wire_api = "responses"`,
      },
      inShell({ LANEKEEPER_KEY: key }, "codex"),
    ],
  },
  opencode: {
    label: "OpenCode",
    snippets: ({ url, key, model }) => [
      {
        title: "In opencode.json",
        text: json({
          model: `lanekeeper/${model}`,
          provider: {
            lanekeeper: {
              npm: "@ai-sdk/openai-compatible",
              options: { baseURL: `${url}/v1`, apiKey: "{env:LANEKEEPER_KEY}" },
              models: { [model]: {} },
            },
          },
          // OpenCode would expand these inside a model's name too.
        }).replace(/\{(?=file:|env:(?!LANEKEEPER_KEY\}",?\n))/g, "\\u007b"),
      },
      inShell({ LANEKEEPER_KEY: key }, "opencode"),
    ],
  },
  pi: {
    label: "Pi",
    snippets: ({ url, key, model }) => [
      {
        title: "In ~/.pi/agent/models.json",
        text: json({
          providers: {
            lanekeeper: {
              baseUrl: `${url}/v1`,
              apiKey: key,
              api: "openai-completions",
              models: [{ id: model }],
            },
          },
        }),
      },
      inShell({}, `pi --model ${quote(`lanekeeper/${model}`)}`),
    ],
  },
  openai: {
    label: "OpenAI SDK",
    snippets: ({ url, key, model }) => [
      inShell({ OPENAI_BASE_URL: `${url}/v1`, OPENAI_API_KEY: key }),
      {
        title: "JavaScript",
        text: `import OpenAI from "openai";

const reply = await new OpenAI().chat.completions.create({
  model: ${text(model)},
  messages: ${HELLO},
});
console.log(reply.choices[0].message.content);`,
      },
      {
        title: "Python",
        text: `from openai import OpenAI

reply = OpenAI().chat.completions.create(model=${text(model)}, messages=${HELLO})
print(reply.choices[0].message.content)`,
      },
    ],
  },
  anthropic: {
    label: "Anthropic SDK",
    snippets: ({ url, key, model }) => [
      inShell({ ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: key }),
      {
        title: "JavaScript",
        text: `import Anthropic from "@anthropic-ai/sdk";

const reply = await new Anthropic().messages.create({
  model: ${text(model)},
  max_tokens: 1024,
  messages: ${HELLO},
});
console.log(reply.content);`,
      },
      {
        title: "Python",
        text: `from anthropic import Anthropic

reply = Anthropic().messages.create(model=${text(model)}, max_tokens=1024, messages=${HELLO})
print(reply.content)`,
      },
    ],
  },
  curl: {
    label: "curl",
    snippets: ({ url, key, model }) => [
      inShell(
        {},
        [
          `curl ${quote(`${url}/v1/chat/completions`)}`,
          `-H ${quote(`Authorization: Bearer ${key}`)}`,
          "-H 'Content-Type: application/json'",
          `-d ${quote(`{"model": ${text(model)}, "messages": ${HELLO}}`)}`,
        ].join(" \\\n  "),
      ),
    ],
  },
};

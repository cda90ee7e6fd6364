import type { WireName } from "@/common/wires";

export interface Preset {
  label: string;
  baseUrl: string;
  wires: WireName[];
  /** Only a suggestion: the server reads no variable until an owner names it. Set on every cloud provider. */
  keyEnv?: string;
}

const CHAT: WireName[] = ["chat"];
const ALL: WireName[] = ["chat", "messages", "responses"];

function preset(label: string, baseUrl: string, wires: WireName[], keyEnv?: string): Preset {
  return { label, baseUrl, wires, keyEnv };
}

export const PRESETS: ReadonlyMap<string, Preset> = new Map(
  Object.entries({
    ollama: preset("Ollama", "http://127.0.0.1:11434/v1", ALL),
    lmstudio: preset("LM Studio", "http://127.0.0.1:1234/v1", ALL),
    llamacpp: preset("llama.cpp", "http://127.0.0.1:8080/v1", ALL),
    vllm: preset("vLLM", "http://127.0.0.1:8000/v1", ALL),
    anthropic: preset("Anthropic", "https://api.anthropic.com/v1", ["chat", "messages"], "ANTHROPIC_API_KEY"),
    cerebras: preset("Cerebras", "https://api.cerebras.ai/v1", CHAT, "CEREBRAS_API_KEY"),
    cohere: preset("Cohere", "https://api.cohere.ai/compatibility/v1", CHAT, "COHERE_API_KEY"),
    deepseek: preset("DeepSeek", "https://api.deepseek.com/v1", CHAT, "DEEPSEEK_API_KEY"),
    fireworks: preset("Fireworks", "https://api.fireworks.ai/inference/v1", CHAT, "FIREWORKS_API_KEY"),
    gemini: preset(
      "Gemini",
      "https://generativelanguage.googleapis.com/v1beta/openai",
      CHAT,
      "GEMINI_API_KEY",
    ),
    gh: preset("GitHub Models", "https://models.github.ai/inference", CHAT, "GITHUB_TOKEN"),
    groq: preset("Groq", "https://api.groq.com/openai/v1", CHAT, "GROQ_API_KEY"),
    huggingface: preset("Hugging Face", "https://router.huggingface.co/v1", CHAT, "HF_TOKEN"),
    mistral: preset("Mistral", "https://api.mistral.ai/v1", CHAT, "MISTRAL_API_KEY"),
    nvidia: preset("NVIDIA NIM", "https://integrate.api.nvidia.com/v1", CHAT, "NVIDIA_API_KEY"),
    openai: preset("OpenAI", "https://api.openai.com/v1", ["chat", "responses"], "OPENAI_API_KEY"),
    openrouter: preset("OpenRouter", "https://openrouter.ai/api/v1", ALL, "OPENROUTER_API_KEY"),
    together: preset("Together", "https://api.together.xyz/v1", CHAT, "TOGETHER_API_KEY"),
    xai: preset("xAI", "https://api.x.ai/v1", ["chat", "responses"], "XAI_API_KEY"),
    zai: preset("Z.ai", "https://api.z.ai/api/paas/v4", CHAT, "ZAI_API_KEY"),
  }),
);

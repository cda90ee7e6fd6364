import { fits, hashedToFit } from "./identifiers";
import { Untranslatable } from "./untranslatable";

const MAX_NAME_LENGTH = 64;
/** It is hashed again for each of its tools. */
const MAX_NAMESPACE_LENGTH = 256;

/** A tool as the client knows it. */
export interface ClientTool {
  name: string;
  namespace?: string;
  /** `custom` takes free text in place of JSON. `search` is the client's own search for more tools. */
  kind?: "custom" | "search";
}

/** Chat has one flat list of short, plain names. This gives each of the client's tools one, and maps it back. */
export class ToolNames {
  private readonly tools = new Map<string, ClientTool>();

  toChat(tool: ClientTool): string {
    const { name, namespace } = tool;
    if (namespace && namespace.length > MAX_NAMESPACE_LENGTH)
      throw new Untranslatable(`a namespace's name of more than ${MAX_NAMESPACE_LENGTH} characters`);
    let chatName = namespace ? `${namespace.replace(/__$/, "")}__${name}` : name;
    const holder = this.tools.get(chatName) ?? tool;
    if (!fits(chatName, MAX_NAME_LENGTH) || holder.name !== name || holder.namespace !== namespace)
      chatName = hashedToFit(chatName, MAX_NAME_LENGTH, JSON.stringify([namespace, name]));
    if (!this.tools.has(chatName)) this.tools.set(chatName, tool);
    return chatName;
  }

  /** A name that the model made up goes to the client as it is, which tells the model that there is no such tool. */
  toClient(chatName: string): ClientTool {
    return this.tools.get(chatName) ?? { name: chatName };
  }
}

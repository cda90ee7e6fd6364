import { chatWire } from "./chat/wire";
import { embeddingsWire } from "./embeddings/wire";
import { messagesWire } from "./messages/wire";
import { responsesWire } from "./responses/wire";
import type { Wire } from "./wire";

export const WIRES: readonly Wire[] = [chatWire, messagesWire, responsesWire, embeddingsWire];

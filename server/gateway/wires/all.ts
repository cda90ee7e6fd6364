import { chatWire } from "./chat/wire";
import type { Wire } from "./wire";

export const WIRES: readonly Wire[] = [chatWire];

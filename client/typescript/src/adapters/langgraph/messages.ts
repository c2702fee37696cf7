// Finds chat messages in serialized state. Reading what was stored, and not the live objects, means
// that state which the serializer encrypts is never copied out as text.
import { fingerprint } from "../_shared/json.js";
import { storedName } from "../_shared/names.js";
import type { Serialized } from "./rows.js";

export const USUAL_CHANNEL = "messages";

const TYPES = new Set(["human", "user", "ai", "assistant", "system", "developer", "tool"]);
const LONGEST_ID_BYTES = 240;
const BARE_CHARACTERS = 100_000;

/** A message in the form that `appendItems` takes as LangChain's. */
export interface Item extends Record<string, unknown> {
  type: string;
  id: string;
}

/** The `messages` channel, or else the first list that ends in a message. */
export function conversationChannel(values: Record<string, unknown>, versions: object): string {
  if (USUAL_CHANNEL in values || USUAL_CHANNEL in versions) return USUAL_CHANNEL;
  const found = Object.entries(values).find(([name, value]) => {
    const last: unknown = Array.isArray(value) && !name.startsWith("__") && value.at(-1);
    return isRecord(last) && "content" in last && ("role" in last || "lc_kwargs" in last);
  });
  return found?.[0] ?? "";
}

/** What a channel holds or was sent. `isSnapshot` tells that it is a delta channel. */
export function listIn({ type, data }: Serialized): { list: unknown[]; isSnapshot: boolean } {
  let value: any;
  try {
    if (type === "json") value = JSON.parse(new TextDecoder().decode(data));
  } catch {
    // Another serializer's bytes, under the usual name.
  }
  const isSnapshot = value?.lc === 2 && value.type === "delta_snapshot";
  if (isSnapshot) value = value.value;
  const isPair = Array.isArray(value) && value.length === 2 && TYPES.has(value[0]);
  return { list: Array.isArray(value) && !isPair ? value : [value], isSnapshot };
}

/** One that has no id gets one from its content, its repeats so far and the `salt`. */
export function itemsOf(list: unknown[], salt = ""): Item[] {
  const repeats = new Map<string, number>();
  return list.flatMap((each) => {
    const fields = fieldsOf(each);
    if (!fields) return [];
    if (typeof fields.id === "string" && fields.id) {
      return [
        { ...fields, id: storedName(fields.id, { without: "~", maxBytes: LONGEST_ID_BYTES }) },
      ];
    }
    const digest = fingerprint(salt, fields.type, fields.content, fields.tool_calls);
    repeats.set(digest, (repeats.get(digest) ?? 0) + 1);
    return [{ ...fields, id: `${digest}-${repeats.get(digest)}` }];
  });
}

/** Without the serializer's marks for `undefined`. */
export function itemText(item: Item): string {
  return JSON.stringify(item, (_, v) => (v?.lc === 2 && v.type === "undefined" ? undefined : v));
}

/** Only what the store is sure to take. */
export function bare(item: Item): Item {
  const content = textOf(item).slice(0, BARE_CHARACTERS);
  return {
    id: item.id,
    type: TYPES.has(item.type) ? item.type : "system",
    content,
    tool_call_id: "",
  };
}

export function textOf({ content }: Item): string {
  const blocks = Array.isArray(content) ? content.map((each) => each?.text ?? each) : [content];
  return blocks.filter((text) => typeof text === "string").join("\n");
}

/** From one of LangChain's messages, or from an object, a pair or a string that stands for one. */
function fieldsOf(given: any): (Record<string, unknown> & { type: string }) | undefined {
  if (typeof given === "string") return { type: "human", content: given };
  if (Array.isArray(given)) return fieldsOf({ role: given[0], content: given[1] });
  if (!isRecord(given)) return undefined;
  const isSerialized = given.lc === 1 && Array.isArray(given.id) && isRecord(given.kwargs);
  const { role, ...fields } = isSerialized ? given.kwargs : given;
  const kind = isSerialized ? /^(\w+)Message(Chunk)?$/.exec(given.id.at(-1))?.[1] : fields.type;
  const type = role ?? kind?.toLowerCase?.();
  if (!("content" in fields) || typeof type !== "string") return undefined;
  if (TYPES.has(type)) return { ...fields, type };
  return role || type === "function" ? { ...fields, type: "chat", role: type } : undefined;
}

function isRecord(value: unknown): value is Record<string, any> {
  return typeof value === "object" && value !== null;
}

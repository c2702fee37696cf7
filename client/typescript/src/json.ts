import { Blob } from "node:buffer";
import { types } from "node:util";
import { type DescMessage, type Message, ScalarType, toJson } from "@bufbuild/protobuf";
import { type Timestamp, TimestampSchema } from "@bufbuild/protobuf/wkt";

// How the store writes bytes in an item, so that they come back as bytes.
const BYTES = "$sessiondb.bytes";

/** As JSON.stringify, but it throws where that would lose something, as it does with a Map. */
export function toJsonText(data: unknown, marksBytes: boolean): string {
  const text = JSON.stringify(data, function (this: Record<string, unknown>, key, value: unknown) {
    const bytes = this[key]; // A Buffer's toJSON has already made `value`.
    if (types.isUint8Array(bytes) || types.isArrayBuffer(bytes)) {
      return marksBytes ? { [BYTES]: toBase64(bytes) } : toBase64(bytes);
    }
    if (typeof value === "number" && !Number.isFinite(value)) throw new TypeError(`it holds ${value}`);
    if (types.isPromise(value)) throw new TypeError("it holds a promise that was not awaited");
    if (types.isMap(value) || types.isSet(value)) throw new TypeError("it holds a Map or a Set");
    if (types.isArrayBufferView(value) || value instanceof Blob) throw new TypeError("it holds bytes that are not a Uint8Array");
    return typeof value === "bigint" ? toJsonValue(value) : value;
  });
  if (text === undefined) throw new TypeError(`it is of the type ${typeof data}`);
  return text;
}

/** Half a surrogate pair survives only as an escape. */
export function escapeSurrogates(json: string): string {
  return json.isWellFormed() ? json : json.replace(/\p{Surrogate}/gu, (half) => JSON.stringify(half).slice(1, -1));
}

/** Reads the items or the request that the store wrote with `markBytes`. */
export function parseMarked(json: string): any {
  if (!json.includes(BYTES)) return JSON.parse(json);
  return JSON.parse(json, (_, value) => {
    const isMark = typeof value?.[BYTES] === "string" && Object.keys(value).length === 1;
    return isMark ? new Uint8Array(Buffer.from(value[BYTES], "base64")) : value;
  });
}

/** Lets JSON.stringify take a record that holds bigints or bytes. Comparing and copying do not see it. */
export function addToJson<Fields extends object>(record: Fields, toJSON: () => unknown = fieldsToJson): Fields {
  return Object.defineProperty(record, "toJSON", { value: toJSON, configurable: true, writable: true });
}

/** Does the same for a message, and for each message within it. */
export function addToJsonThroughout(schema: DescMessage, message: Message): void {
  if (schema.typeName === TimestampSchema.typeName) return void addToJson(message, timeToJson);
  let needsIt = false;
  for (const field of schema.fields) {
    const isAwkward = field.scalar === ScalarType.INT64 || field.scalar === ScalarType.BYTES;
    if (!isAwkward && !field.message) continue;
    let value = Reflect.get(message, (field.oneof ?? field).localName);
    if (field.oneof) {
      if (value.case !== field.localName) continue;
      if (isAwkward) addToJson(value);
      value = value.value;
    }
    needsIt ||= isAwkward;
    if (!field.message || value === undefined) continue;
    const inner = field.fieldKind === "list" ? value : field.fieldKind === "map" ? Object.values(value) : [value];
    for (const each of inner) addToJsonThroughout(field.message, each);
  }
  if (needsIt) addToJson(message);
}

function fieldsToJson(this: object): object {
  return Object.fromEntries(Object.entries(this).map(([name, value]) => [name, toJsonValue(value)]));
}

function timeToJson(this: Timestamp): unknown {
  return toJson(TimestampSchema, this);
}

function toJsonValue(value: unknown): unknown {
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (Array.isArray(value)) return value.map(toJsonValue);
  return types.isUint8Array(value) ? toBase64(value) : value;
}

function toBase64(bytes: Uint8Array | ArrayBuffer): string {
  return Buffer.from(bytes as Uint8Array).toString("base64");
}

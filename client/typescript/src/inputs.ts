// The compiler does not see JavaScript or `any`, and protobuf would drop a misspelt field and
// store an object given for a string as "[object Object]". So every value is checked here.
import { types } from "node:util";
import {
  create,
  type DescEnum,
  type DescField,
  type DescMessage,
  type DescOneof,
  getOption,
  type MessageShape,
  ScalarType,
} from "@bufbuild/protobuf";
import { TimestampSchema, timestampFromDate } from "@bufbuild/protobuf/wkt";
import { InvalidArgument } from "./errors.js";
import { forgiving, json_text } from "./gen/types.js";
import { escapeSurrogates, toJsonText } from "./json.js";

/** A member of an enum, or its name: `TaskStatus.IN_PROGRESS` or `"in_progress"`. */
export type EnumInput<Enum> = Enum[keyof Enum & string] | (keyof Enum & string) | Lowercase<keyof Enum & string>;

type Fields = Record<string, unknown>;
type Convert = (given: unknown) => unknown;
type Assign = (message: Fields, given: unknown) => void;

// UTF-8 has U+FFFD for every half of a surrogate pair. That mends text, but would merge two keys.
const KEY_FIELD = new RegExp(
  "(^|_)(ids?|key|names?|namespaces|owner|holder|consumer|scope|slug|labels?|path|dirs?|hash|secret)$|" +
    "^(prefix|starts_with|after|before|within|depends_on|blocked_by|spawned_by|project|type|kind|model|fence)$",
);
// The others that hold JSON text may also hold plain text.
const PROVIDER_FIELDS = ["items", "tools", "usage"];
const RFC_3339 = /^(\d{4}-\d\d-\d\d)T\d\d:\d\d:\d\d(?:\.(\d{1,9}))?(?:Z|[+-]\d\d:\d\d)$/;

const assignersOf = new Map<DescMessage, Map<string, Assign>>();

/** A new message with what was given, in any of the forms that a request takes. */
export function toMessage<Schema extends DescMessage>(schema: Schema, given: unknown): MessageShape<Schema> {
  const fields = requireFields(schema, given);
  let assigners = assignersOf.get(schema);
  if (assigners === undefined) assignersOf.set(schema, (assigners = makeAssigners(schema)));
  const message = create(schema);
  for (const name of Object.keys(fields)) {
    const assign = assigners.get(name);
    if (assign === undefined) {
      const problem = `${schema.name} has no field '${name}'. Choose from: ${names(schema.members)}.`;
      throw new InvalidArgument("INVALID_FIELD", problem, { field: name });
    }
    const value = fields[name];
    if (value !== undefined && value !== null) assign(message as Fields, value);
  }
  return message;
}

export function isRecord(given: unknown): given is Fields {
  return Object.prototype.toString.call(given) === "[object Object]";
}

function requireFields(schema: DescMessage, given: unknown): Fields {
  if (isRecord(given)) return given;
  const advice = types.isPromise(given) ? "Await the promise" : "Give an object of its fields";
  throw new InvalidArgument("INVALID_FIELD", `A value is not a ${schema.name}. ${advice}.`);
}

function makeAssigners(schema: DescMessage): Map<string, Assign> {
  const assigners = new Map<string, Assign>();
  assigners.set("$typeName", () => {});
  assigners.set("$unknown", (message, given) => (message.$unknown = given));
  for (const field of schema.fields) assigners.set(field.localName, fieldAssigner(field));
  for (const oneof of schema.oneofs) {
    assigners.set(oneof.localName, (message, given) => {
      if (isRecord(given) && "case" in given) {
        if (given.case === undefined) return;
        const field = oneof.fields.find((each) => each.localName === given.case);
        if (field) return assigners.get(field.localName)!(message, given.value);
      }
      throw wrongType(oneof, `{ case, value }, the case being one of ${names(oneof.fields)}`);
    });
  }
  return assigners;
}

function fieldAssigner(field: DescField): Assign {
  const { localName, oneof } = field;
  const convert = fieldConverter(field);
  if (oneof === undefined) return (message, given) => (message[localName] = convert(given));
  return (message, given) => {
    const chosen = (message[oneof.localName] as { case?: string }).case;
    if (chosen !== undefined) throw invalid(field, `and ${chosen} exclude each other. Give one.`);
    message[oneof.localName] = { case: localName, value: convert(given) };
  };
}

function fieldConverter(field: DescField): Convert {
  const convert = valueConverter(field);
  if (field.fieldKind === "list") {
    return (given) => {
      if (!Array.isArray(given)) throw wrongType(field, "an array");
      return Array.from(given, convert);
    };
  }
  if (field.fieldKind === "map") {
    return (given) => {
      if (!isRecord(given)) throw wrongType(field, "a plain object");
      return Object.fromEntries(Object.entries(given).map(([key, value]) => [toKey(field, key), convert(value)]));
    };
  }
  return convert;
}

function valueConverter(field: DescField): Convert {
  const { message } = field;
  if (message?.typeName === TimestampSchema.typeName) return (given) => toTimestamp(field, given);
  if (message) return (given) => toMessage(message, given);
  if (field.enum) return enumConverter(field, field.enum);
  switch (field.scalar) {
    case ScalarType.STRING:
      if (getOption(field, json_text)) return (given) => toJson(field, given);
      return KEY_FIELD.test(field.name) ? (given) => toKey(field, given) : (given) => toText(field, given);
    case ScalarType.BOOL:
      return (given) => {
        if (typeof given !== "boolean") throw wrongType(field, "true or false");
        return given;
      };
    case ScalarType.BYTES:
      return (given) => {
        // Under Jest there is more than one Uint8Array.
        if (!types.isUint8Array(given)) throw wrongType(field, "a Uint8Array, such as Buffer.from(text)");
        return given;
      };
    case ScalarType.DOUBLE:
      return (given) => {
        if (typeof given !== "number" && typeof given !== "bigint") throw wrongType(field, "a number");
        return Number(given);
      };
    case ScalarType.INT64:
      return (given) => toInteger(field, isDigits(given) ? BigInt(given) : given, 64);
    default:
      return (given) => Number(toInteger(field, given, 32));
  }
}

function toText(field: DescField, given: unknown): string {
  if (typeof given !== "string") throw wrongType(field, "text");
  return given;
}

function toKey(field: DescField, given: unknown): string {
  const key = toText(field, given);
  if (key.isWellFormed()) return key;
  throw invalid(field, "has half a surrogate pair, as when an emoji is cut in two. Cut between characters.");
}

function toJson(field: DescField, given: unknown): string {
  const isProviders = PROVIDER_FIELDS.includes(field.name);
  if (typeof given === "string") return isProviders ? escapeSurrogates(given) : given;
  try {
    return toJsonText(given, isProviders);
  } catch (cause) {
    throw invalid(field, `cannot be written as JSON (${cause}). Give plain data.`);
  }
}

function toInteger(field: DescField, given: unknown, bits: number): bigint {
  if (typeof given !== "number" && typeof given !== "bigint") throw wrongType(field, "a number");
  if (typeof given === "number" && !Number.isInteger(given)) throw invalid(field, `is ${given}. Give a whole number.`);
  const integer = BigInt(given);
  if (BigInt.asIntN(bits, integer) !== integer) throw invalid(field, `does not fit in ${bits} bits. Give a smaller number.`);
  if (typeof given === "number" && !Number.isSafeInteger(given)) {
    throw invalid(field, `is ${given}, where a number is no longer exact. Give a bigint.`);
  }
  return integer;
}

/** As JSON has an integer that is too large for a number. */
function isDigits(given: unknown): given is string {
  return typeof given === "string" && /^-?\d{1,19}$/.test(given);
}

function enumConverter(field: DescField, { values }: DescEnum): Convert {
  const numbers = new Map(
    values.flatMap(({ name, localName, number }) => [name, localName].map((each) => [each.toLowerCase(), number])),
  );
  const choices = values.filter((each) => each.number !== 0).map((each) => each.localName.toLowerCase());
  const fallback = getOption(field, forgiving) ? 0 : undefined;
  return (given) => {
    if (typeof given === "number") return Number(toInteger(field, given, 32));
    if (typeof given !== "string") throw wrongType(field, `one of: ${choices.join(", ")}`);
    const number = numbers.get(given.trim().toLowerCase()) ?? fallback;
    if (number !== undefined) return number;
    throw invalid(field, `is ${JSON.stringify(given.slice(0, 80))}. Use one of: ${choices.join(", ")}.`);
  };
}

function toTimestamp(field: DescField, given: unknown) {
  if (isRecord(given)) return toMessage(TimestampSchema, given);
  if (types.isDate(given) && !Number.isNaN(given.getTime())) return timestampFromDate(given);
  const [text = "", day = "", fraction = ""] = (typeof given === "string" && RFC_3339.exec(given)) || [];
  const ms = Date.parse(text);
  // Date would take 30 February for a day in March.
  if (Number.isNaN(ms) || !new Date(day).toISOString().startsWith(day)) {
    throw invalid(field, "is not a valid time. Give a Date, or text such as 2026-05-01T09:00:00Z.");
  }
  return create(TimestampSchema, { seconds: BigInt(Math.floor(ms / 1000)), nanos: Number(fraction.padEnd(9, "0")) });
}

function names(members: readonly (DescField | DescOneof)[]): string {
  return members.map((each) => each.localName).join(", ");
}

function invalid({ parent, localName }: DescField | DescOneof, problem: string) {
  return new InvalidArgument("INVALID_FIELD", `${parent.name}.${localName} ${problem}`, { field: localName });
}

function wrongType(member: DescField | DescOneof, wanted: string) {
  return invalid(member, `has the wrong type. Give ${wanted}.`);
}

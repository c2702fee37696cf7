// The compiler does not see JavaScript or `any`, and protobuf would drop a misspelt field and
// store an object given for a string as "[object Object]".
import { type DescField, type DescMessage, type DescOneof, ScalarType } from "@bufbuild/protobuf";
import { InvalidArgument } from "./errors.js";

/** A shallow copy of what was given for a message. */
export function fieldsOf(schema: DescMessage, given: unknown): Record<string, unknown> {
  if (!isRecord(given)) {
    const advice = given instanceof Date ? "Use timestampFromDate" : "Give an object of its fields";
    throw new InvalidArgument("INVALID_FIELD", `A value is not a ${schema.name}. ${advice}.`);
  }
  return { ...given };
}

export function checkMessage(schema: DescMessage, given: unknown): void {
  for (const [name, value] of Object.entries(fieldsOf(schema, given))) {
    if (name === "$typeName" || name === "$unknown") continue;
    const member = schema.members.find((each) => each.localName === name);
    if (member === undefined) {
      const problem = `${schema.name} has no field '${name}'. Choose from: ${names(schema.members)}.`;
      throw new InvalidArgument("INVALID_FIELD", problem, { field: name });
    }
    if (value === undefined || value === null) continue;
    if (member.kind === "oneof") checkOneof(member, value);
    else for (const each of valuesOf(member, value)) checkValue(member, each);
  }
}

function checkOneof(oneof: DescOneof, given: unknown): void {
  if (isRecord(given) && "case" in given) {
    if (given.case === undefined) return;
    const field = oneof.fields.find((each) => each.localName === given.case);
    if (field) return checkValue(field, given.value);
  }
  throw wrongType(oneof, `{ case, value }, the case being one of ${names(oneof.fields)}`);
}

function valuesOf(field: DescField, given: unknown): unknown[] {
  if (field.fieldKind === "list") {
    if (Array.isArray(given)) return given;
    throw wrongType(field, "an array");
  }
  if (field.fieldKind === "map") {
    if (isRecord(given)) return Object.values(given);
    throw wrongType(field, "a plain object");
  }
  return [given];
}

function checkValue(field: DescField, given: unknown): void {
  if (field.message) return checkMessage(field.message, given);
  switch (field.scalar) {
    case ScalarType.STRING:
      if (typeof given !== "string") throw wrongType(field, "text");
      break;
    case ScalarType.BOOL:
      if (typeof given !== "boolean") throw wrongType(field, "true or false");
      break;
    case ScalarType.BYTES:
      if (!(given instanceof Uint8Array)) throw wrongType(field, "a Uint8Array");
      break;
    default:
      if (typeof given === "number" || typeof given === "bigint") break;
      throw wrongType(field, field.enum ? `a member of ${field.enum.name}` : "a number");
  }
}

function isRecord(given: unknown): given is Record<string, unknown> {
  return Object.prototype.toString.call(given) === "[object Object]";
}

function names(members: readonly (DescField | DescOneof)[]): string {
  return members.map((each) => each.localName).join(", ");
}

function wrongType({ parent, localName }: DescField | DescOneof, wanted: string) {
  const problem = `${parent.name}.${localName} has the wrong type. Give ${wanted}.`;
  return new InvalidArgument("INVALID_FIELD", problem, { field: localName });
}

import {
  create,
  type DescMessage,
  fromBinary,
  type MessageInitShape,
  type MessageShape,
  toBinary,
} from "@bufbuild/protobuf";
import { checkMessage } from "./checks.js";
import { Internal, InvalidArgument, LimitExceeded } from "./errors.js";

export const MAX_REQUEST_BYTES = 64 * 1024 * 1024;

export function encode(schema: DescMessage, request: object): Uint8Array {
  checkMessage(schema, request);
  let body: Uint8Array;
  try {
    body = toBinary(schema, create(schema, request as MessageInitShape<DescMessage>));
  } catch (cause) {
    const problem = `The ${schema.name} cannot be encoded (${cause}). Check its numbers.`;
    throw new InvalidArgument("INVALID_FIELD", problem);
  }
  if (body.length > MAX_REQUEST_BYTES) {
    throw new LimitExceeded(
      "TOO_LARGE",
      `The request has ${body.length} bytes, and the limit is ${MAX_REQUEST_BYTES}. ` +
        "Send it in parts.",
      { amount: BigInt(body.length), limit: BigInt(MAX_REQUEST_BYTES) },
    );
  }
  return body;
}

export function decode<S extends DescMessage>(schema: S, body: Uint8Array): MessageShape<S> {
  try {
    return fromBinary(schema, body);
  } catch {
    const problem = `The answer is not a ${schema.name}. Check that the server is sessiondb.`;
    throw new Internal("MALFORMED_RESPONSE", problem);
  }
}

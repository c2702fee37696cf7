import { type DescMessage, type DescMethod, fromBinary, type Message, type MessageShape, toBinary } from "@bufbuild/protobuf";
import { Internal, LimitExceeded } from "./errors.js";
import { addToJsonThroughout } from "./json.js";

export const MAX_REQUEST_BYTES = 64 * 1024 * 1024;

export function encode(schema: DescMessage, request: Message): Buffer {
  const body = toBinary(schema, request);
  if (body.length > MAX_REQUEST_BYTES) {
    throw new LimitExceeded(
      "TOO_LARGE",
      `The request has ${body.length} bytes, and the limit is ${MAX_REQUEST_BYTES}. ` +
        "Send it in parts.",
      { amount: BigInt(body.length), limit: BigInt(MAX_REQUEST_BYTES) },
    );
  }
  return Buffer.from(body.buffer, body.byteOffset, body.length);
}

export function decode<S extends DescMessage>(schema: S, body: Uint8Array): MessageShape<S> {
  let message: MessageShape<S>;
  try {
    // Fields of bytes are cut from this, and would be Buffers if it were one.
    message = fromBinary(schema, new Uint8Array(body.buffer, body.byteOffset, body.length));
  } catch {
    const problem = `The answer is not a ${schema.name}. Check that the server is sessiondb.`;
    throw new Internal("MALFORMED_RESPONSE", problem);
  }
  addToJsonThroughout(schema, message);
  return message;
}

export function pathOf(method: DescMethod): string {
  return `/${method.parent.typeName}/${method.name}`;
}

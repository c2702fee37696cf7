import { X509Certificate } from "node:crypto";
import type { ChannelCredentials, ChannelOptions, Interceptor } from "@grpc/grpc-js";
import { InvalidArgument } from "./errors.js";
import { grpc } from "./grpc.js";
import { isRecord } from "./inputs.js";
import { checkNamespace, readOptions } from "./options.js";
import { type Address, parseTarget } from "./target.js";

export const MAX_TIMEOUT_SECONDS = 86_400;
const OPTIONS = ["namespace", "token", "tls", "timeoutSeconds", "interceptors", "channelOptions"];

export type TokenSource = () => string | PromiseLike<string>;

export interface ConnectOptions {
  /** By default `default`. */
  namespace?: string | undefined;
  /**
   * Sent with every call. Beyond loopback it needs a grpcs:// target. A function is called before
   * each try of each call, so it should keep a token that is costly to get.
   */
  token?: string | TokenSource | undefined;
  /** For a grpcs:// target. */
  tls?: TlsOptions | undefined;
  /**
   * Bounds each call with its retries, beyond the wait that its request asks for. By default 30.
   * A lengthy RPC, such as compact, is bounded only by its signal.
   */
  timeoutSeconds?: number | undefined;
  /** Those of `@grpc/grpc-js`. They see each try as a unary call: with this option, no stream is used. */
  interceptors?: readonly Interceptor[] | undefined;
  /** Those of `@grpc/grpc-js`. They take the place of the client's own. */
  channelOptions?: ChannelOptions | undefined;
}

/** Each is PEM text, not a path. */
export interface TlsOptions {
  /** The CAs to trust. By default Node's. */
  ca?: string | Buffer | undefined;
  /** The client's certificate, for mutual TLS. */
  cert?: string | Buffer | undefined;
  /** The certificate's private key. */
  key?: string | Buffer | undefined;
}

export interface Settings {
  target: string;
  addresses: Address[];
  credentials: ChannelCredentials;
  namespace: string;
  token: string | TokenSource;
  timeoutMs: number;
  interceptors: readonly Interceptor[] | undefined;
  channelOptions: ChannelOptions;
}

export function checkSettings(target: string, options: ConnectOptions): Settings {
  for (const name of Object.keys(options)) {
    if (OPTIONS.includes(name)) continue;
    throw new InvalidArgument("INVALID_FIELD", `connect has no option '${name}'. Choose from: ${OPTIONS.join(", ")}.`);
  }
  const { namespace = "default", token = "", tls, timeoutSeconds = 30, interceptors, channelOptions = {} } = options;
  const { addresses, secure } = parseTarget(target);
  if (!(timeoutSeconds > 0 && timeoutSeconds <= MAX_TIMEOUT_SECONDS)) {
    const problem = `timeoutSeconds is ${timeoutSeconds}. Give more than 0, up to a day.`;
    throw new InvalidArgument("INVALID_FIELD", problem);
  }
  if (interceptors !== undefined && !(Array.isArray(interceptors) && interceptors.every(isFunction))) {
    throw new InvalidArgument("INVALID_FIELD", "interceptors has the wrong type. Give an array of functions.");
  }
  if (!isRecord(channelOptions)) {
    throw new InvalidArgument("INVALID_FIELD", "channelOptions has the wrong type. Give a plain object.");
  }
  if (tls && !secure) {
    const problem = "tls was given, but the target does not use TLS. Begin it with grpcs://.";
    throw new InvalidArgument("INVALID_TARGET", problem);
  }
  if (token && !secure && !addresses.every((address) => address.isLocal)) {
    const problem = "The token would cross the network unencrypted. Begin the target with grpcs://.";
    throw new InvalidArgument("TOKEN_NEEDS_TLS", problem);
  }
  return {
    target,
    addresses,
    credentials: secure ? tlsCredentials(tls) : grpc.ChannelCredentials.createInsecure(),
    namespace: checkNamespace(namespace),
    token: typeof token === "function" ? token : checkToken(token),
    timeoutMs: timeoutSeconds * 1000,
    interceptors,
    channelOptions,
  };
}

export function checkToken(token: unknown): string {
  if (typeof token !== "string") {
    throw new InvalidArgument("INVALID_FIELD", "token has the wrong type. Give text, or a function that returns it.");
  }
  if (!/^[!-~]*$/.test(token.trim())) {
    const problem = "The token holds a character that no token has. Copy it again.";
    throw new InvalidArgument("INVALID_FIELD", problem);
  }
  return token.trim();
}

function isFunction(given: unknown): boolean {
  return typeof given === "function";
}

function tlsCredentials(tls: TlsOptions | undefined): ChannelCredentials {
  const { ca, cert, key } = readOptions(tls, ["ca", "cert", "key"], "tls");
  const bytes = (pem?: string | Buffer) => (pem === undefined ? null : Buffer.from(pem));
  try {
    if (ca !== undefined) new X509Certificate(ca); // Node itself passes over a CA that is not one.
    return grpc.ChannelCredentials.createSsl(bytes(ca), bytes(key), bytes(cert));
  } catch (cause) {
    throw new InvalidArgument(
      "INVALID_FIELD",
      `tls cannot be used (${cause}). Give PEM text, not paths, and cert together with key.`,
    );
  }
}

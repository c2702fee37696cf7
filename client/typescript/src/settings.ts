import { X509Certificate } from "node:crypto";
import { ChannelCredentials, Metadata } from "@grpc/grpc-js";
import { InvalidArgument } from "./errors.js";
import { type Address, parseTarget } from "./target.js";

const MAX_TIMEOUT_SECONDS = 86_400;

export interface ConnectOptions {
  /** By default `default`. */
  namespace?: string | undefined;
  /** Sent with every call. Beyond loopback it needs a grpcs:// target. */
  token?: string | undefined;
  /** For a grpcs:// target. */
  tls?: TlsOptions | undefined;
  /**
   * Bounds each call with its retries, beyond the wait that its request asks for. By default 30.
   * A lengthy RPC, such as compact, is bounded only by its signal.
   */
  timeoutSeconds?: number | undefined;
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
  metadata: Metadata;
  timeoutMs: number;
}

export function checkSettings(target: string, options: ConnectOptions): Settings {
  const { namespace = "default", token = "", tls, timeoutSeconds = 30, ...others } = options;
  for (const name of Object.keys(others)) {
    throw new InvalidArgument(
      "INVALID_FIELD",
      `connect has no option '${name}'. Choose from: namespace, token, tls, timeoutSeconds.`,
    );
  }
  const { addresses, secure } = parseTarget(target);
  if (!(timeoutSeconds > 0 && timeoutSeconds <= MAX_TIMEOUT_SECONDS)) {
    const problem = `timeoutSeconds is ${timeoutSeconds}. Give more than 0, up to a day.`;
    throw new InvalidArgument("INVALID_FIELD", problem);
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
    credentials: secure ? tlsCredentials(tls ?? {}) : ChannelCredentials.createInsecure(),
    metadata: callMetadata(namespace, token.trim()),
    timeoutMs: timeoutSeconds * 1000,
  };
}

function callMetadata(namespace: string, token: string): Metadata {
  if (!/^[A-Za-z0-9_.-]{1,64}$/.test(namespace)) {
    throw new InvalidArgument(
      "INVALID_NAMESPACE",
      `${JSON.stringify(namespace)} cannot be a namespace. ` +
        "Use 1 to 64 ASCII letters, digits, '_', '.' or '-'.",
    );
  }
  if (!/^[!-~]*$/.test(token)) {
    const problem = "The token holds a character that no token has. Copy it again.";
    throw new InvalidArgument("INVALID_FIELD", problem);
  }
  const metadata = new Metadata();
  metadata.set("sessiondb-namespace", namespace);
  if (token) metadata.set("authorization", `Bearer ${token}`);
  return metadata;
}

function tlsCredentials({ ca, cert, key }: TlsOptions): ChannelCredentials {
  const bytes = (pem?: string | Buffer) => (pem === undefined ? null : Buffer.from(pem));
  try {
    if (ca !== undefined) new X509Certificate(ca); // Node itself passes over a CA that is not one.
    return ChannelCredentials.createSsl(bytes(ca), bytes(key), bytes(cert));
  } catch (cause) {
    throw new InvalidArgument(
      "INVALID_FIELD",
      `tls cannot be used (${cause}). Give PEM text, not paths, and cert together with key.`,
    );
  }
}

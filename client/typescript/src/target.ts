import { BlockList, isIP } from "node:net";
import { resolve } from "node:path";
import { InvalidArgument } from "./errors.js";

// Linux takes 107 bytes and macOS about 103.
const MAX_SOCKET_PATH_BYTES = 100;
const HOST_AND_PORT = /^(?:([\w.-]+)|\[([0-9a-fA-F:.]+)\]):([0-9]{1,5})$/;

const LOOPBACK = new BlockList();
LOOPBACK.addSubnet("127.0.0.0", 8);
LOOPBACK.addAddress("::1", "ipv6");

export interface Address {
  forGrpc: string;
  isLocal: boolean;
}

export interface Target {
  addresses: Address[];
  secure: boolean;
}

export function parseTarget(target: string): Target {
  const path = /^unix:(?:\/\/)?(.+)$/.exec(target)?.[1];
  if (path !== undefined) return { addresses: [parseSocket(resolve(path))], secure: false };
  const [, scheme, servers] = /^(grpcs?):\/\/(.+?)\/?$/.exec(target) ?? [];
  if (servers === undefined) throw notATarget();
  return { addresses: servers.split(",").map(parseServer), secure: scheme === "grpcs" };
}

function parseSocket(path: string): Address {
  if (Buffer.byteLength(path) > MAX_SOCKET_PATH_BYTES) {
    throw new InvalidArgument(
      "INVALID_TARGET",
      `The socket path '${path}' is over ${MAX_SOCKET_PATH_BYTES} bytes, which the system does ` +
        "not allow. Choose a shorter one.",
    );
  }
  return { forGrpc: `unix:${path}`, isLocal: true };
}

function parseServer(server: string): Address {
  const [, name, ipv6, port] = HOST_AND_PORT.exec(server) ?? [];
  const host = name ?? ipv6;
  if (host === undefined || Number(port) > 65535) throw notATarget();
  const isLoopback = isIP(host) !== 0 && LOOPBACK.check(host, ipv6 ? "ipv6" : "ipv4");
  return { forGrpc: `dns:${server}`, isLocal: host === "localhost" || isLoopback };
}

// The target is not echoed, as it may hold a password.
function notATarget(): InvalidArgument {
  return new InvalidArgument(
    "INVALID_TARGET",
    "The target is not a server's address. Give unix:PATH, grpc://HOST:PORT or " +
      "grpcs://HOST:PORT. To reach a folder, run `sessiondb serve` on it.",
  );
}

export function adviceOn(unreachable: string): string {
  const advice = "Check that `sessiondb serve` is running there";
  if (unreachable.startsWith("grpcs:")) {
    return `${advice} with TLS, and that tls has its CA and any client certificate that it wants.`;
  }
  return unreachable.startsWith("grpc:") ? `${advice}. If it has TLS, use grpcs://.` : `${advice}.`;
}

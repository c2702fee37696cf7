// Instrumentation such as OpenTelemetry's sees what `require` loads, and not what `import` does.
function requireGrpc(): unknown {
  return require("@grpc/grpc-js");
}

export = requireGrpc;

import type { DescMessage } from "@bufbuild/protobuf";
import { InvalidArgument } from "./errors.js";
import type { Lease } from "./gen/types.js";
import { toMessage } from "./inputs.js";
import { CALL_OPTIONS, type CallOptions, checkNamespace, readOptions } from "./options.js";
import type { Rpc, Transport } from "./transport.js";

/** Shares another transport's connections, with a namespace of its own or with leases on its writes. */
export class View implements Transport {
  private constructor(
    private readonly base: Transport,
    private readonly namespace?: string,
    private readonly fence: readonly string[] = [],
  ) {}

  static of(transport: Transport): View {
    return transport instanceof View ? transport : new View(transport);
  }

  withNamespace(namespace: string): View {
    return new View(this.base, checkNamespace(namespace), this.fence);
  }

  under(lease: Lease | string | undefined): View {
    const id = typeof lease === "string" ? lease : lease?.id;
    if (!id) {
      const problem = "The lease is empty. Check that the call which was to give it took something.";
      throw new InvalidArgument("INVALID_FIELD", problem, { field: "lease" });
    }
    return new View(this.base, this.namespace, [...this.fence, id]);
  }

  unfenced(): View {
    return new View(this.base, this.namespace);
  }

  get closed(): boolean {
    return this.base.closed;
  }

  async call<Output extends DescMessage>(method: Rpc<Output>, request: object, given: CallOptions) {
    const options = readOptions(given, CALL_OPTIONS, "A call");
    if (options.namespace === undefined) options.namespace = this.namespace;
    if (this.fence.length > 0 && "fence" in method.input.field) {
      const fields: { $typeName: string; fence?: string[] } = toMessage(method.input, request);
      // The innermost lease comes last.
      request = { ...fields, fence: [...this.fence, ...fields.fence!] };
    }
    return this.base.call(method, request, options);
  }

  close(): void {}
}

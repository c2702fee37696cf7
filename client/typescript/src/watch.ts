import { isFieldSet, type Message } from "@bufbuild/protobuf";
import type { GenMessage } from "@bufbuild/protobuf/codegenv2";
import type { Event, EventPage } from "./gen/types.js";
import { toMessage } from "./inputs.js";
import { CALL_OPTIONS, type CallOptions, readOptions } from "./options.js";
import type { Rpc, Transport } from "./transport.js";

// A wait is cut into calls of this length, so that a dead connection is noticed.
const POLL_SECONDS = 30;

/**
 * Follows a streaming RPC, through restarts and from one server to the next. It asks for one page
 * at a time, so a slow reader costs nothing and there is nothing to close.
 *
 * A loop over it ends when the signal is aborted or the client is closed. Another loop goes on
 * where the last one stopped, also after an error. Run one loop at a time.
 */
export class Stream<Page extends Message & { cursor: string }> implements AsyncIterable<Page> {
  #first: Page | undefined;
  #cursor: string;

  private constructor(
    private readonly transport: Transport,
    private readonly read: Rpc<GenMessage<Page>>,
    private readonly request: { cursor?: string },
    private readonly options: CallOptions,
  ) {
    this.#cursor = request.cursor ?? "";
  }

  /** @internal `read` is the waiting read behind the stream. It takes the stream's fields. */
  static async open<Page extends Message & { cursor: string }>(
    transport: Transport,
    read: Rpc<GenMessage<Page>>,
    request: object,
    given: CallOptions,
  ): Promise<Stream<Page>> {
    const [fields, options] = [toMessage(read.input, request), readOptions(given, CALL_OPTIONS, "A call")];
    const stream = new Stream(transport, read, fields as object, options);
    stream.#first = (await transport.call(read, fields, options)) as Page;
    return stream;
  }

  /** Resume from here to get exactly the pages that have not been yielded. */
  get cursor(): string {
    return this.#cursor;
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Page, void> {
    const news = this.read.output.fields.filter((field) => field.name !== "cursor");
    for (let page; (page = await this.nextPage()); ) {
      if (news.some(isFieldSet.bind(null, page))) yield page;
    }
  }

  /** @internal */
  get hasEnded(): boolean {
    return this.transport.closed || this.options.signal?.aborted === true;
  }

  /** @internal Gives nothing once the stream has ended. */
  async nextPage(): Promise<Page | undefined> {
    if (this.hasEnded) return undefined;
    try {
      const page = this.#first ?? (await this.#waitForPage());
      this.#first = undefined;
      this.#cursor = page.cursor;
      return page;
    } catch (error) {
      if (this.hasEnded) return undefined;
      throw error;
    }
  }

  async #waitForPage(): Promise<Page> {
    const oneof = this.read.input.field["cursor"]?.oneof;
    const start = oneof
      ? { [oneof.localName]: { case: "cursor", value: this.#cursor } }
      : { cursor: this.#cursor };
    const request = { ...this.request, ...start, waitSeconds: POLL_SECONDS };
    return (await this.transport.call(this.read, request, this.options)) as Page;
  }
}

/** Follows the feed event by event, in the way of a `Stream`. */
export class Watch implements AsyncIterable<Event> {
  #events: Event[] = [];
  #cursor = "";

  private constructor(private readonly pages: Stream<EventPage>) {}

  /** @internal */
  static async open(pages: Stream<EventPage>): Promise<Watch> {
    const watch = new Watch(pages);
    await watch.#takePage();
    return watch;
  }

  /** Resume from here to get exactly the events that have not been yielded. */
  get cursor(): string {
    return this.#events.length > 0 ? this.#cursor : this.pages.cursor;
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Event, void> {
    while (!this.pages.hasEnded) {
      const event = this.#events.shift();
      if (event === undefined) {
        await this.#takePage();
      } else {
        this.#cursor = event.cursor;
        yield event;
      }
    }
  }

  async #takePage(): Promise<void> {
    const page = await this.pages.nextPage();
    if (page) [this.#events, this.#cursor] = [page.events, page.startCursor];
  }
}

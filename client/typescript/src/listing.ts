import type { Message } from "@bufbuild/protobuf";
import type { GenMessage } from "@bufbuild/protobuf/codegenv2";
import type { CallOptions } from "./options.js";
import type { Rpc, Transport } from "./transport.js";

/**
 * The result of a list call. `for await` goes through the items a page at a time, and `await`
 * gives them all as an array. Each use starts again.
 */
export class Listing<Item, Page extends Message & { nextPageToken: string }>
  implements AsyncIterable<Item>, PromiseLike<Item[]>
{
  constructor(
    private readonly transport: Transport,
    private readonly method: Rpc<GenMessage<Page>>,
    private readonly request: object,
    private readonly options: CallOptions,
    private readonly items: (page: Page) => Item[],
  ) {}

  /** The responses themselves, with their tokens and whatever else they carry. */
  async *pages(): AsyncGenerator<Page, void> {
    for (let request = this.request; ; ) {
      const page = (await this.transport.call(this.method, request, this.options)) as Page;
      const pageToken = page.nextPageToken;
      yield page;
      if (!pageToken) return;
      request = { ...request, pageToken };
    }
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Item, void> {
    for await (const page of this.pages()) yield* this.items(page);
  }

  then<Result = Item[], Recovered = never>(
    onItems?: ((items: Item[]) => Result | PromiseLike<Result>) | null,
    onError?: ((error: unknown) => Recovered | PromiseLike<Recovered>) | null,
  ): Promise<Result | Recovered> {
    return this.#collect().then(onItems, onError);
  }

  catch<Recovered = never>(onError?: (error: unknown) => Recovered | PromiseLike<Recovered>): Promise<Item[] | Recovered> {
    return this.#collect().catch(onError);
  }

  finally(onEnd?: () => void): Promise<Item[]> {
    return this.#collect().finally(onEnd);
  }

  async #collect(): Promise<Item[]> {
    const items: Item[] = [];
    for await (const page of this.pages()) items.push(...this.items(page));
    return items;
  }
}

/**
 * Chats for Vercel's AI SDK.
 *
 *     result.toUIMessageStreamResponse({
 *       originalMessages: messages,
 *       onFinish: ({ messages }) => chats.saveChat({ chatId, messages }),
 *     });
 */
export { ChatStore, type ChatStoreOptions } from "./store.js";

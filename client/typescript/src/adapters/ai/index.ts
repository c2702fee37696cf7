/**
 * Chats for Vercel's AI SDK.
 *
 *     result.toUIMessageStreamResponse({
 *       originalMessages: messages,
 *       generateMessageId: generateId,
 *       onFinish: ({ responseMessage }) => chats.saveMessage({ chatId, message: responseMessage }),
 *     });
 */
export { ChatStore, type ChatStoreOptions } from "./store.js";

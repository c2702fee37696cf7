/**
 * A session store for the Claude Agent SDK.
 *
 *     query({ prompt, options: { sessionStore: new SessionStore(db) } });
 */
export { SessionStore, type SessionStoreOptions } from "./store.js";

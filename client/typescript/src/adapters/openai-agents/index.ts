/**
 * A session for the OpenAI Agents SDK.
 *
 *     await run(agent, "Hello", { session: new Session(db, { sessionId: "trip" }) });
 */
export { Session, type SessionOptions } from "./session.js";

// Whatever the first release's methods took, today's take, and they give whatever those gave.
import type * as today from "sessiondb";
import type * as first from "../first-release/src/index.js";

type Method = (...parameters: any[]) => unknown;
// Classes with private members are never alike, so they are compared by what they yield.
type Given<Result> =
  Result extends AsyncIterable<infer Item> ? Item
  : Result extends today.Step<infer Response> ? Response
  : Result extends first.Step<infer Response> ? Response
  : Result;
// An enum may gain members.
type Open<Value> = Value extends number ? number : Value extends Uint8Array ? Value : { [Key in keyof Value]: Open<Value[Key]> };
type Gives<Call extends Method> = Open<Given<Awaited<ReturnType<Call>>>>;
type Fits<Old, New> = [Old, New] extends [infer Before extends Method, infer After extends Method]
  ? [Parameters<Before>, Gives<After>] extends [Parameters<After>, Gives<Before>]
    ? true
    : false
  : false;
type Broken<Old, New> = {
  [Name in keyof Old]: Name extends keyof New ? (Fits<Old[Name], New[Name]> extends true ? never : Name) : Name;
}[keyof Old];
type None<Names extends never> = Names;

// A batch takes each release's own steps. The first release's tests have several.
export type Methods = None<Broken<Omit<first.Client, "batch" | "batchIndependent">, today.Client>>;
export type Steps = None<Broken<typeof first.step, typeof today.step>>;
export type Connect = None<Parameters<typeof first.connect> extends Parameters<typeof today.connect> ? never : "connect">;
export type Exports = None<Exclude<keyof typeof first, keyof typeof today>>;
export type Types = None<Exclude<keyof typeof import("../first-release/src/gen/types.js"), keyof typeof import("sessiondb/types")>>;
// @ts-expect-error The check can fail: today's methods take more.
export type Reversed = None<Broken<Pick<today.Client, "appendMessages">, first.Client>>;

// The first release named no types for inputs, so programs took them from the methods.
const messages: NonNullable<Parameters<today.Client["appendMessages"]>[0]["messages"]> = [];
messages.push({ role: "user", tokens: 1n });

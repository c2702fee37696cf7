// A client of one copy of the package, with the errors and steps of the other.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { connect, NotFound } from "sessiondb";
import * as types from "sessiondb/types";
import tour from "./tour.cjs";

const required = createRequire(import.meta.url)("sessiondb");
class Mine extends NotFound {}
assert.notEqual(required.NotFound, NotFound);
assert.deepEqual([new Mine() instanceof required.NotFound, new NotFound() instanceof Mine], [true, false]);
console.log(JSON.stringify(await tour({ ...required, connect }, types)));

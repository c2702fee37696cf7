import * as sessiondb from "sessiondb";
import * as types from "sessiondb/types";
import tour from "./tour.cjs";

if ("require" in globalThis) throw new Error("The package has left a global behind.");
console.log(JSON.stringify(await tour(sessiondb, types)));

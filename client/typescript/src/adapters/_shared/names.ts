// The store's names for what a framework has named. The store trims ids, bounds their length and
// takes whole characters only. A framework does none of that, and names that differ there must
// differ here. Python's adapters find the same sessions, so they must get the same names.
import { blake2b } from "@noble/hashes/blake2";
import { InvalidArgument } from "../../index.js";

const MAX_ID_BYTES = 1024;
// Four of these and their separators fit in an id.
const MAX_PART_BYTES = 240;
const READABLE_CHARACTERS = 40;
const OUTER_SPACE = /^[\p{White_Space}\x1c-\x1f]|[\p{White_Space}\x1c-\x1f]$/u;
const HALF_A_PAIR = /(\p{Surrogate})/u;

/** The name itself if the store would keep it, and otherwise its gist and a digest. */
export function storedName(name: string, { without = "", maxBytes = MAX_ID_BYTES } = {}): string {
  if (typeof name !== "string") {
    const problem = `An id or a name must be a string, not ${typeof name}.`;
    throw new InvalidArgument("INVALID_FIELD", problem);
  }
  const fits = name !== "" && Buffer.byteLength(name) <= maxBytes && !OUTER_SPACE.test(name);
  if (fits && !(without && name.includes(without)) && !HALF_A_PAIR.test(name)) return name;
  const start = [...name.slice(0, 2 * READABLE_CHARACTERS)].slice(0, READABLE_CHARACTERS).join("");
  const digest = Buffer.from(blake2b(utf8WithHalves(name), { dkLen: 12 })).toString("hex");
  return `${start.replace(/[^A-Za-z0-9_.-]+/g, "_")}~${digest}`;
}

/** As in `trip@claude/project`. The framework's id is first, as commands take an id's start. */
export function scopedId(ownId: string, kind: string, ...scope: string[]): string {
  const own = storedName(ownId, { without: "@", maxBytes: MAX_PART_BYTES });
  const parts = scope.map((part) => storedName(part, { without: "/", maxBytes: MAX_PART_BYTES }));
  return `${own}@${[kind, ...parts].join("/")}`;
}

export function childId(parentId: string, path: string): string {
  return `${parentId}/${storedName(path, { maxBytes: MAX_PART_BYTES })}`;
}

/** Half a surrogate pair is encoded as if it were a character. Node would write U+FFFD. */
function utf8WithHalves(text: string): Buffer {
  const pieces = text.split(HALF_A_PAIR).map((piece, index) => {
    if (index % 2 === 0) return Buffer.from(piece);
    const half = piece.charCodeAt(0);
    return Buffer.of(0xed, 0x80 | ((half >> 6) & 0x3f), 0x80 | (half & 0x3f));
  });
  return Buffer.concat(pieces);
}

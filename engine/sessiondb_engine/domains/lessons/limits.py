"""The limits on lessons. A scope is bounded so that one transaction can decay or replace it."""

from sessiondb_engine.limits import KIB, MIB

MAX_SCOPE_NAME_BYTES = 256
MAX_LESSONS_PER_SCOPE = 10_000
MAX_SCOPE_TEXT_BYTES = 16 * MIB
MAX_LESSON_TEXT_BYTES = 32 * KIB
# Apart from the lesson's own limit, as they grow each time that a convention is learned.
MAX_EXAMPLES_BYTES = 256 * KIB
MAX_QUERY_BYTES = 256 * KIB

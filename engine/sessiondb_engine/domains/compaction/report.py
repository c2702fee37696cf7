"""A compaction in a few lines of text."""

from sessiondb_proto.v1.compaction_pb2 import CompactResult


def format_report(result: CompactResult) -> str:
    before, after = result.original_count, result.final_count
    reduction = 100 - after * 100 // before if before else 0
    lines = [
        f"Compression: {before} messages → {after} "
        f"({reduction}% reduction, saved {result.tokens_saved:,} tokens)",
        f"Preserved: last {result.preserved_count} messages verbatim",
    ]
    if result.blocks:
        labels = ", ".join(block.summary for block in result.blocks if block.summary)
        lines.append(f"Summarized: {len(result.blocks)} blocks" + f" ({labels})" * bool(labels))
    if facts := sum(len(block.key_facts) for block in result.blocks):
        lines.append(f"Key facts retained: {facts}")
    return "".join(f"{line}\n" for line in lines)

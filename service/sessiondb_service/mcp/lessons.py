"""The tools for lessons. Their docstrings are written for the model."""

from typing import Annotated, Literal

from mcp.server.mcpserver.exceptions import ToolError
from pydantic import Field

from .access import Access
from .answers import Answer


class LessonTools:
    def __init__(self, access: Access) -> None:
        self._access = access

    def get_primer(
        self, task: Annotated[str, Field(description="The task at hand, in a sentence or two.")]
    ) -> str:
        """Get what earlier sessions learned that bears on a task: approaches that worked,
        conventions to follow, and known pitfalls. Call it before you begin a task."""
        access = self._access
        budget = Answer(access.max_tokens).room
        while True:
            primer = access.db.build_session_primer(
                task, max_tokens=budget, scope=access.lesson_scope
            )
            _, _, lessons = primer.text.partition("\n\n")
            answer = Answer(access.max_tokens)
            if not lessons or answer.add({"primer": lessons}):
                break
            budget = budget * 3 // 4  # As JSON it took more room.
        if primer.omitted_count:
            return answer.text(f"{primer.omitted_count:,} more did not fit.")
        return answer.text("" if lessons else "No lesson bears on this task.")

    def record_lesson(
        self,
        kind: Annotated[
            Literal["insight", "pitfall", "convention"],
            Field(
                description="insight: an approach that worked for a task. pitfall: something that "
                "went wrong, and its fix. convention: a rule to follow in every session."
            ),
        ],
        lesson: Annotated[str, Field(description="The approach, the fix or the rule, briefly.")],
        situation: Annotated[
            str,
            Field(
                description="For an insight, the task. For a pitfall, the error or symptom. Later "
                "tasks find the lesson by these words, so be specific."
            ),
        ] = "",
    ) -> str:
        """Record something that a later session should know. Record what was hard to find out and
        will hold again, not a log of what you did. Recording the same lesson again strengthens
        it."""
        db, scope = self._access.db, self._access.lesson_scope
        if not lesson.strip():
            raise ToolError("lesson is blank. Say what a later session should know.")
        if kind == "convention":
            count = db.learn_convention(lesson, source="mcp", scope=scope).applied_count
        elif not situation.strip():
            raise ToolError(f"situation is blank. Say what this {kind} is about.")
        elif kind == "insight":
            outcome = db.learn_from_outcome(situation, lesson, True, scope=scope)
            count = outcome.insight.success_count
        else:
            count = db.record_failure(situation, resolution=lesson, scope=scope).occurrences
        return (
            "Recorded." if count == 1 else f"It was known, and has now been seen {count:,} times."
        )

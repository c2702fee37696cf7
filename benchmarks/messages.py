"""Seeded messages of a realistic size."""

import random

MESSAGE_CHARACTERS = 900


def make_messages(count: int) -> list[dict[str, str]]:
    generator = random.Random(count)
    words = ["".join(generator.choices("etaoinshrdlucmfw", k=2 + n % 8)) for n in range(2000)]
    texts = (" ".join(generator.choices(words, k=200))[:MESSAGE_CHARACTERS] for _ in range(count))
    return [{"role": "user", "content": text} for text in texts]

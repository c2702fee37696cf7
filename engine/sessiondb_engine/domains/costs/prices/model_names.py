"""Takes apart the names that routers and clouds give a model."""

import re

# As in `us.anthropic.claude-sonnet-4-5-20250929-v1:0`: a region, a maker, a name and a version.
_BEDROCK_ID = re.compile(r"(?:[a-z-]+\.)?([a-z]+(?:21)?\.([a-z].*?)(?:-v\d+(?::\d+)?|-\d+:\d+)?)")
_RELEASE_DATE = re.compile(r"[-@]\d{4}-?\d\d-?\d\d$")
# As in `openai:gpt-5`. What follows a colon elsewhere is a size, a version or a fine-tuning.
_PROVIDER_AND_COLON = re.compile(r"^(?!ft:|arn:)([a-z_-]+):(?=[a-z]+[.-]|o\d)")


def segments(model: str) -> list[str]:
    """The prefixes, outermost first, and then the model's own name."""
    return _PROVIDER_AND_COLON.sub(r"\1/", model.strip().lower()).split("/")


def is_bedrock_id(name: str) -> bool:
    return bool(_BEDROCK_ID.fullmatch(name))


def spellings(model: str) -> list[str]:
    """From the most exact to the plainest.

    None is a mere beginning of the name, as that is often the name of a dearer model.
    """
    parts = segments(model)
    names = [model.strip().lower(), *("/".join(parts[start:]) for start in range(len(parts)))]
    if bedrock := _BEDROCK_ID.fullmatch(parts[-1]):
        names += bedrock.groups()
    return [each for name in names for each in (name, _RELEASE_DATE.sub("", name))]

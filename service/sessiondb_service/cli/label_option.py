"""The option `--label`."""

import click


def _parse(_: click.Context, __: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    labels: dict[str, str] = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not (name and equals):
            raise click.BadParameter(f"{pair!r} is not NAME=VALUE, as in source=claude-code.")
        if labels.setdefault(name, value) != value:
            raise click.BadParameter(f"{name!r} is given twice, and a label has one value.")
    return labels


label_option = click.option(
    "--label",
    "labels",
    metavar="NAME=VALUE",
    multiple=True,
    callback=_parse,
    help="Only the sessions with this label. May be repeated.",
)

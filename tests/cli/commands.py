"""Runs the command in this process."""

import json

from click.testing import CliRunner

from sessiondb_service.cli.main import main


class Command:
    def __init__(self, target=None):
        self._options = ["--db", str(target)] if target else []

    def __call__(self, *arguments, status=0, **options):
        words = [*self._options, *map(str, arguments)]
        result = CliRunner().invoke(main, words, catch_exceptions=False, **options)
        assert result.exit_code == status, result.output
        return result

    def json(self, *arguments, **options):
        return json.loads(self(*arguments, "--json", **options).stdout)

    def call(self, method, request):
        return self.json("call", method, json.dumps(request))

"""The options that come before the command."""

from dataclasses import dataclass

import sessiondb


@dataclass(frozen=True)
class Settings:
    target: str
    namespace: str

    def connect(self) -> sessiondb.Client:
        return sessiondb.connect(self.target, namespace=self.namespace)

"""The OpenAI Agents SDK's records. Reading them needs no SDK, so an import can do it too."""

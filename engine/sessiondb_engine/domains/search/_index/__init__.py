"""Ranked search, on a tantivy index for each namespace. It is imported by the first search.

`pages` answers a request. `indexes` keeps each index open and current, through `updating` and
`files`. `query` and `ranking` find the best documents, `confirming` checks them against the store,
and `snippets` quotes them.
"""

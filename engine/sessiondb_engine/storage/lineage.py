"""How a back end says that it has been rewound by tools other than ours."""

# The row that is written when a store is created, upgraded or restored, and at no other time.
HEADER_KEY = b"\x14"
# No row has this key. A database answers a `get` of it with a name for its present line of history,
# which a failover or a restore changes. A folder answers None.
LINEAGE_KEY = b"\x00lineage"

"""How a back end says that it has been rewound by tools other than ours."""

# No row has this key. A database answers a `get` of it with a name for its present line of history,
# which a failover or a restore changes. A folder answers None.
LINEAGE_KEY = b"\x00lineage"

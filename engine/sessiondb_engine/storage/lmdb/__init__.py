"""Storage on LMDB: one folder, shared by the processes of one host."""

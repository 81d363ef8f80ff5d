"""The audit trail, erasure, tombstones and incidents."""

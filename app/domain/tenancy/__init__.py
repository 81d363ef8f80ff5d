"""Tenants, keys, policy, quotas and scopes."""

"""Use cases, one module for each verb. They own permissions and transactions."""

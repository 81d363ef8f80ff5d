"""The local Postgres that makes a first run need no set-up."""

"""Events, webhooks and feeds."""

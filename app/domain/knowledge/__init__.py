"""What a scope's memories add up to. All of it is computed on read, and cites them."""

"""What memories add up to: conflicts, the graph, the profile and gaps."""

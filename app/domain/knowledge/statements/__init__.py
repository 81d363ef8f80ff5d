"""What is true of someone, in their own words."""

"""Small models that are fitted with numpy alone."""

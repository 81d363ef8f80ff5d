"""Import, export and other products' protocols."""

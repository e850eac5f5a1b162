"""What blocks and walls there are, how they look, and the theme.toml that says so."""

"""The generator `depths`. Saves depend on every number in this package, so a change needs a new version."""

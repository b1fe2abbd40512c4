"""The custom components, each with its script, and the styled Panel widgets."""

"""The frame around every screen, with the scripts that talk to the browser itself."""

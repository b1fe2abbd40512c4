"""What a view watches. Each is a Param class, so `pn.bind` and `param.watch` work on it."""

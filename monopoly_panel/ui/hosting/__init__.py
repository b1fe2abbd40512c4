"""Where a view is shown: on a served page, in a notebook, or nowhere that can answer."""

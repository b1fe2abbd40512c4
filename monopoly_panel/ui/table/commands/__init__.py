"""What a viewer can do at each kind of table. `Controls` draws it."""

"""The four public views. The app's own table is made of them."""

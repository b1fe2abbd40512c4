"""The board: one component that draws and animates, and the data that it is given."""

"""Each part adds buttons, cards or dialogs to a table. A kind of table is a list of parts."""

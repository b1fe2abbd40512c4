"""A class: the teacher's screens, and the pupils'."""

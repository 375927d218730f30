"""A class: one link that opens a game of Diego for each pupil, and the teacher's view of the results."""

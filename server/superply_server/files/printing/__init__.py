"""Superply on paper. `booklet.print_board` is the way in."""

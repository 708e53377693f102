"""A club's pages: those for anyone, the club night for members, and the secretary's."""

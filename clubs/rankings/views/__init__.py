"""The public pages of a list, its owner's pages, and those within a tournament."""

"""A club evening: its games, the secretary's sheet, the cards and the standings."""

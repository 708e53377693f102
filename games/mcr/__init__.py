"""The rules of Mahjong Competition Rules (MCR). Imports the shared modules of `games`."""

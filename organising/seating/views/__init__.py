"""The pages that make, swap and repair a seating. Imports the rest of `organising`."""

"""When two statements cannot both be true, by rules alone. `detect` is the way in."""

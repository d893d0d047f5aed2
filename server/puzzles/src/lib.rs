//! Turns to states, counts, cycles and pictures.

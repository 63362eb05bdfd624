//! Turns any bytes into a program: which machine, which lines, which repairs.

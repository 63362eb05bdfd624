//! What the Microsoft BASICs of the Color Computer and the Commodore 16 share.

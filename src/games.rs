//! The games that are built in.

use typein_desktop::Game;

pub const GAMES: &[Game] = &[];

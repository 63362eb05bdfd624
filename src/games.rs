//! The games that are built in.

use typein_desktop::Game;
use typein_machine::Kind;

pub const GAMES: &[Game] = &[
    Game {
        id: "billabong",
        title: "Billabong",
        machine: Kind::Pico8,
        credit: "Designed by dredds.",
        rules: "Take turns to pour your colour into the maze. It floods the channel that you chose, \
                a point a pixel, and you can cut your rival's flood off. Most pixels wins.",
        keys: &[
            ("Mouse", "Aim, and click to pour"),
            ("Arrows, X", "Aim and pour"),
            ("E S D F, Q", "The second pad"),
        ],
        listing: include_str!("../games/billabong.p8"),
        preview_input: &["10:X", "36:mouse=85,81", "40:CLICK", "56:mouse=50,31", "60:CLICK"],
        preview_frames: 190,
    },
    Game {
        id: "lite-psycle",
        title: "Lite Psycle",
        machine: Kind::Coco,
        credit: "Designed by Captain Computer.",
        rules: "Ride a light cycle round a field that wraps at every edge. Each move scores, and \
                coloured blocks score more. Anything green kills, your own trail too.",
        keys: &[
            ("Arrows", "Steer"),
            ("W A S D", "The second player"),
            ("M", "Menu, after a crash"),
        ],
        listing: include_str!("../games/lite-psycle.bas"),
        preview_input: &["120:SPACE", "200:RIGHT", "330:UP", "360:LEFT"],
        preview_frames: 450,
    },
    Game {
        id: "cheap-lcd",
        title: "Cheap LCD",
        machine: Kind::Plus4,
        credit: "Designed by RoePipi.",
        rules: "A throwaway handheld. Change lane to dodge the cars that come down the road. There \
                is no score, and after two minutes the battery is flat for good.",
        keys: &[("Enter", "START"), ("Left, Right", "Change lane")],
        listing: include_str!("../games/cheap-lcd.bas"),
        preview_input: &["200:ENTER"],
        preview_frames: 450,
    },
];

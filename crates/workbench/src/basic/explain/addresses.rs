//! What the two machines keep at each address.

use crate::basic::accesses::AccessKind;
use crate::basic::dialect::Dialect;

/// The first and last address of a range, and its meaning. The first range that holds an address
/// is taken.
type Ranges = &'static [(u16, u16, &'static str)];

const COCO: Ranges = &[
    (25, 26, "pointer to the program's start"),
    (27, 28, "pointer to the variables"),
    (29, 30, "pointer to the arrays"),
    (31, 32, "pointer past the arrays"),
    (33, 34, "pointer to the bottom of string space"),
    (35, 36, "pointer to the next free string byte"),
    (39, 40, "pointer to the top of string space"),
    (49, 50, "number of the DATA line being read"),
    (51, 52, "pointer to the next DATA item"),
    (104, 105, "number of the line being run"),
    (111, 111, "output device (0 is the screen)"),
    (113, 113, "warm start flag (85 makes reset keep the program)"),
    (116, 117, "pointer to the top of RAM"),
    (135, 135, "code of the last key pressed"),
    (136, 137, "address of the text cursor"),
    (140, 140, "pitch of SOUND"),
    (149, 150, "printer speed"),
    (178, 178, "graphics foreground colour"),
    (179, 179, "graphics background colour"),
    (182, 182, "current PMODE"),
    (183, 184, "end of the drawing page"),
    (185, 185, "bytes in a graphics row"),
    (186, 187, "start of the drawing page"),
    (188, 188, "high byte of the address of graphics page 1"),
    (274, 275, "TIMER, in frames"),
    (278, 281, "seed of RND"),
    (282, 282, "case lock (255 capitals only, 0 lower case)"),
    (338, 338, "keys held among @ H P X 0 8 ENTER (255 is none)"),
    (339, 339, "keys held among A I Q Y 1 9 CLEAR (255 is none)"),
    (340, 340, "keys held among B J R Z 2 : BREAK (255 is none)"),
    (341, 341, "keys held among C K S up 3 ; (247 is up)"),
    (342, 342, "keys held among D L T down 4 , (247 is down)"),
    (343, 343, "keys held among E M U left 5 - (247 is left)"),
    (344, 344, "keys held among F N V right 6 . (247 is right)"),
    (345, 345, "keys held among G O W space 7 / (247 is space)"),
    (346, 349, "last values of JOYSTK(0) to JOYSTK(3)"),
    (359, 359, "output hook (57 stops PRINT from showing the text screen)"),
    (0, 1023, "one of BASIC's own variables"),
    (1024, 1535, "text screen, 32 cells a row"),
    (1536, 7679, "graphics pages 1 to 4"),
    (7680, 32767, "RAM: the program, its variables and free space"),
    (33021, 33021, "ROM version (50 on a CoCo 3)"),
    (40999, 40999, "ROM routine: reset"),
    (41329, 41329, "ROM routine: wait for a key, with the cursor"),
    (41393, 41393, "ROM routine: wait for a key, with the cursor"),
    (43304, 43304, "ROM routine: clear the screen"),
    (43345, 43345, "ROM routine: SOUND, with the pitch at 140"),
    (43486, 43486, "ROM routine: read the joysticks into 346 to 349"),
    (44539, 44539, "ROM routine: wait for a key"),
    (32768, 40959, "Extended Color BASIC ROM"),
    (40960, 49151, "Color BASIC ROM"),
    (49152, 65279, "cartridge or disk ROM"),
    (65280, 65280, "keyboard rows, and fire buttons in bits 0 and 1"),
    (65282, 65282, "keyboard column select"),
    (65281, 65283, "control of interrupts and the sound source"),
    (65312, 65312, "sound level, in bits 7 to 2"),
    (65314, 65314, "video mode (bit 7 graphics, bit 3 colour set)"),
    (65315, 65315, "sound switch, in bit 3"),
    (65344, 65375, "disk controller"),
    (65424, 65471, "video and memory registers of a CoCo 3"),
    (65472, 65477, "video layout bits (even clears, odd sets)"),
    (65478, 65491, "display start bits (even clears, odd sets)"),
    (65494, 65494, "back to normal speed"),
    (65495, 65495, "high speed"),
    (65496, 65496, "back to normal speed (CoCo 3)"),
    (65497, 65497, "double speed (CoCo 3)"),
    (65502, 65503, "memory map (even ROM, odd all RAM)"),
    (65534, 65535, "reset vector, which tells the models apart"),
    (65280, 65535, "input and output"),
];

const PLUS4: Ranges = &[
    (43, 44, "pointer to the program's start"),
    (45, 46, "pointer to the variables"),
    (47, 48, "pointer to the arrays"),
    (49, 50, "pointer past the arrays"),
    (51, 52, "pointer to the bottom of the strings"),
    (55, 56, "pointer to the top of BASIC's memory"),
    (57, 58, "number of the line being run"),
    (131, 131, "GRAPHIC mode"),
    (134, 134, "foreground colour of the bitmap"),
    (163, 165, "the clock TI, high byte first"),
    (194, 194, "reverse video flag"),
    (198, 198, "matrix number of the key held (64 is none)"),
    (200, 201, "address of the cursor's row"),
    (202, 202, "cursor column"),
    (203, 203, "quote mode flag"),
    (205, 205, "cursor row"),
    (207, 207, "pending inserts"),
    (239, 239, "number of keys in the keyboard buffer"),
    (275, 290, "colours of the 16 colour keys"),
    (740, 740, "font page for CHAR on the bitmap"),
    (786, 787, "timer interrupt vector"),
    (788, 789, "interrupt vector"),
    (806, 807, "STOP key vector (103 turns the key off)"),
    (819, 1010, "tape buffer, often used for machine code"),
    (1177, 1177, "what PEEK reads (62 ROM, 63 RAM)"),
    (1276, 1279, "sound timers"),
    (1281, 1282, "address of the USR routine"),
    (1283, 1287, "seed of RND"),
    (1319, 1328, "keyboard buffer"),
    (1339, 1339, "colour of printed text"),
    (1340, 1340, "flash flag of printed text"),
    (1343, 1343, "size of the keyboard buffer"),
    (1344, 1344, "key repeat (128 all keys, 64 none)"),
    (1347, 1347, "modifiers held (1 Shift, 2 Commodore, 4 Control)"),
    (1351, 1351, "lock on the font switch"),
    (1630, 1771, "spare RAM, often used for machine code"),
    (2021, 2024, "window's bottom, top, left and right"),
    (2025, 2025, "scrolling switch (128 is off)"),
    (2026, 2026, "auto-insert flag"),
    (2030, 2033, "flags that link the screen's rows"),
    (2034, 2037, "registers A, X, Y and P for SYS"),
    (0, 2047, "one of the system's own variables"),
    (2048, 3071, "colour of each screen cell, 40 a row"),
    (3072, 4095, "text screen, 40 cells a row"),
    (6144, 7167, "RAM; the bitmap's luminances after GRAPHIC"),
    (7168, 8191, "RAM; the bitmap's hues after GRAPHIC"),
    (8192, 16191, "RAM; the bitmap after GRAPHIC"),
    (53248, 55295, "the ROM's font after POKE 1177,62, otherwise RAM"),
    (4096, 64767, "RAM: the program, its variables and free space"),
    (64816, 64816, "keyboard row select"),
    (65280, 65285, "TED timers"),
    (65286, 65286, "TED display (bit 5 bitmap, 4 on, 2 to 0 vertical scroll)"),
    (65287, 65287, "TED display (bit 7 256 glyphs, 4 multicolour, 2 to 0 scroll)"),
    (65288, 65288, "TED keyboard and joystick latch"),
    (65289, 65291, "TED interrupts"),
    (65292, 65293, "TED cursor position"),
    (65294, 65294, "pitch of voice 1, low byte"),
    (65295, 65296, "pitch of voice 2"),
    (65297, 65297, "voices on (bits 6 to 4) and volume"),
    (65298, 65298, "font from ROM (bit 2), bitmap address, pitch of voice 1"),
    (65299, 65299, "address of the font, in units of 256"),
    (65300, 65300, "address of the colours and the screen"),
    (65301, 65301, "background colour"),
    (65302, 65304, "extra colours 1 to 3"),
    (65305, 65305, "border colour"),
    (65308, 65309, "raster line"),
    (65310, 65310, "horizontal position of the beam"),
    (65342, 65343, "memory map (even ROM, odd RAM)"),
    (64768, 65343, "input and output"),
    (65344, 65535, "RAM under the ROM's jump table"),
];

/// `SYS` sees the ROM where `PEEK` sees RAM.
const PLUS4_CALLS: Ranges = &[
    (32768, 32768, "ROM routine: restart BASIC"),
    (32771, 32771, "ROM routine: back to READY"),
    (55432, 55432, "ROM routine: full window, and clear it"),
    (55435, 55435, "ROM routine: clear the window"),
    (55450, 55450, "ROM routine: cursor home"),
    (65409, 65409, "ROM routine: reset the screen editor"),
    (65490, 65490, "ROM routine: print the character in 2034"),
    (65505, 65505, "ROM routine: test the STOP key"),
    (65508, 65508, "ROM routine: next key into 2034"),
    (65520, 65520, "ROM routine: set or read the cursor's place"),
    (65529, 65529, "ROM routine: reset"),
    (32768, 65535, "ROM routine"),
];

pub(super) fn meaning(dialect: Dialect, address: u16, kind: AccessKind, is_exact: bool) -> String {
    let calls = if kind == AccessKind::Call && !dialect.is_coco() { PLUS4_CALLS } else { &[] };
    let (ranges, columns) = if dialect.is_coco() { (COCO, 32) } else { (PLUS4, 40) };
    let found = calls.iter().chain(ranges).find(|range| (range.0..=range.1).contains(&address));
    let (first, _, meaning) = found.copied().unwrap_or_default();
    if kind == AccessKind::Call && address < 0x8000 {
        "the program's own machine code".to_owned()
    } else if is_exact && meaning.ends_with("a row") {
        let (row, column) = ((address - first) / columns, (address - first) % columns);
        format!("{meaning}: row {row}, column {column}")
    } else {
        meaning.to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_address_has_a_meaning_and_every_meaning_an_address() {
        for ranges in [COCO, PLUS4] {
            let find = |at| ranges.iter().position(|range| (range.0..=range.1).contains(&at));
            let found: std::collections::BTreeSet<_> = (0..=u16::MAX).map(find).collect();
            assert_eq!(found, (0..ranges.len()).map(Some).collect());
        }
    }
}

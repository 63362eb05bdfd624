//! Points, and the ROM's whole-number trigonometry. Coordinates wrap at 16 bits, as they do there.

use std::ops::{Add, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Point {
    pub x: i16,
    pub y: i16,
}

impl Add for Point {
    type Output = Point;

    fn add(self, other: Point) -> Point {
        Point { x: self.x.wrapping_add(other.x), y: self.y.wrapping_add(other.y) }
    }
}

impl Sub for Point {
    type Output = Point;

    fn sub(self, other: Point) -> Point {
        Point { x: self.x.wrapping_sub(other.x), y: self.y.wrapping_sub(other.y) }
    }
}

impl Point {
    /// Without the signs.
    pub fn abs(self) -> Point {
        Point { x: self.x.wrapping_abs(), y: self.y.wrapping_abs() }
    }
}

/// The sine of 0 to 90 degrees in 65536ths, along straight lines between every tenth degree.
pub fn sine_fraction(degrees: u16) -> u16 {
    const TENS: [u16; 10] = [0, 11377, 22413, 32768, 42127, 50201, 56754, 61584, 64540, 65535];
    const SLOPES: [u16; 10] = [1138, 1104, 1035, 936, 808, 656, 483, 296, 99, 0];
    let ten = usize::from(degrees / 10);
    TENS[ten] + degrees % 10 * SLOPES[ten]
}

/// `value` times a fraction in 65536ths, rounded.
fn times(value: i16, fraction: u16) -> i16 {
    let size = ((u32::from(value.unsigned_abs()) * u32::from(fraction) + 0x8000) >> 16) as i16;
    if value < 0 { size.wrapping_neg() } else { size }
}

/// `value` times the sine of an angle.
pub fn sine(value: i16, degrees: u16) -> i16 {
    const NEARLY_ONE: u16 = 0xFF00;
    let half = degrees % 180;
    let fraction = sine_fraction(half.min(180 - half));
    let size = if fraction >= NEARLY_ONE { value } else { times(value, fraction) };
    if degrees % 360 >= 180 { size.wrapping_neg() } else { size }
}

/// `value` times the cosine of an angle.
pub fn cosine(value: i16, degrees: u16) -> i16 {
    sine(value, degrees % 360 + 90)
}

/// Maps 0 to 1023 on each axis onto a screen of `size`.
pub fn scale(point: Point, size: Point) -> Point {
    Point { x: times(point.x, size.x as u16 * 64), y: times(point.y, size.y as u16 * 64) }
}

/// The two sides of an upright rectangle of `size`, once it is turned clockwise.
fn axes(size: Point, rotation: u16) -> (Point, Point) {
    let across = Point { x: cosine(size.x, rotation), y: sine(size.x, rotation) };
    let down = Point { x: sine(size.y, rotation).wrapping_neg(), y: cosine(size.y, rotation) };
    (across, down)
}

/// The corners of a box turned about its centre, anticlockwise. The first two are its left side.
pub fn box_corners(a: Point, b: Point, rotation: u16) -> [Point; 4] {
    let (across, down) = axes((a - b).abs(), rotation);
    let sum = a + b + Point { x: 1, y: 1 };
    let mut corners =
        [sum - across - down, sum - across + down, sum + across + down, sum + across - down];
    corners.rotate_left(usize::from(rotation / 90 % 4));
    corners.map(|twice| Point { x: twice.x >> 1, y: twice.y >> 1 })
}

#[derive(Clone, Copy, Debug)]
pub struct Ellipse {
    pub centre: Point,
    pub radii: Point,
    pub rotation: u16,
}

impl Ellipse {
    /// The point at an angle, clockwise from the top.
    pub fn point(&self, degrees: u16) -> Point {
        let (across, down) = axes(self.radii, self.rotation);
        let right = Point { x: sine(across.x, degrees), y: sine(across.y, degrees) };
        let up = Point { x: cosine(down.x, degrees), y: cosine(down.y, degrees) };
        self.centre + right - up
    }
}

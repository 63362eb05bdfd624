//! Arrays. Each is its name, its total size, how many dimensions it has, their sizes (the last
//! first, and high byte first on every machine), and its elements with the first subscript fastest.

use std::iter;
use std::ops::Range;

use crate::{Arithmetic, Basic, Dialect, Error, Name, Result, Type};

/// The bytes before the sizes of the dimensions.
const HEADER: u16 = 5;

/// The highest subscript of an array that no `DIM` has made.
const DEFAULT_BOUND: u16 = 10;

#[derive(Clone, Copy)]
pub(crate) struct Array {
    pub name: Name,
    start: u16,
    end: u16,
    dimensions: u8,
    element_size: u16,
}

impl Array {
    fn first_element(self) -> u16 {
        self.start.saturating_add(HEADER + 2 * u16::from(self.dimensions))
    }

    /// The address of each element.
    pub fn elements(self) -> impl Iterator<Item = u16> {
        (self.first_element()..self.end).step_by(self.element_size.into())
    }
}

impl<D: Dialect> Basic<D> {
    fn element_size(name: Name) -> u16 {
        match name.type_() {
            Type::Integer => 2,
            Type::String => D::LAYOUT.descriptor_size,
            Type::Number | Type::Function => 5,
        }
    }

    /// The array at `start`, unless a program has poked nonsense into its size.
    #[inline]
    fn array_at(&self, start: u16) -> Option<Array> {
        let [first, second, size_0, size_1, dimensions] = self.ram.read(start);
        let size = Some(D::LAYOUT.order.word([size_0, size_1])).filter(|&size| size >= HEADER)?;
        let (name, end) = (Name([first, second]), start.checked_add(size)?);
        Some(Array { name, start, end, dimensions, element_size: Self::element_size(name) })
    }

    /// Every array, oldest first.
    #[inline]
    pub(crate) fn arrays(&self) -> impl Iterator<Item = Array> {
        let (mut next, end) = (self.word(D::LAYOUT.arrays), self.word(D::LAYOUT.arrays_end));
        iter::from_fn(move || {
            let array = self.array_at(next).filter(|_| next < end)?;
            next = array.end;
            Some(array)
        })
    }

    /// How many elements lie along each dimension, the last dimension first.
    pub(crate) fn extents(&self, array: Array) -> impl Iterator<Item = u16> {
        let sizes = self.ram.span(array.start + HEADER, 2 * usize::from(array.dimensions));
        sizes.as_chunks().0.iter().map(|&size| u16::from_be_bytes(size))
    }

    fn find_array(&mut self, name: Name) -> Option<Array> {
        let mut looked_at = 0;
        let found = self.arrays().find(|array| {
            looked_at += 1;
            array.name == name
        });
        let passed = looked_at - found.map_or(0, |_| 1);
        self.spend(self.costs.array + self.costs.older_array * passed);
        found
    }

    /// Reads bracketed subscripts onto the stack of them, and gives where they begin.
    fn push_subscripts(&mut self) -> Result<usize> {
        let first = self.subscripts.len();
        self.bracketed(|basic| {
            loop {
                basic.spend(basic.costs.subscript);
                let number = basic.number()?;
                basic.spend(basic.costs.numbers.conversion(number.truncate()));
                let subscript = D::subscript(number)?;
                basic.subscripts.push(subscript);
                if !basic.accept(b',') {
                    return Ok(first);
                }
            }
        })
    }

    #[cold]
    fn add_array(&mut self, name: Name, bounds: &[u16]) -> Result<Array> {
        let dimensions = u8::try_from(bounds.len()).map_err(|_| Error::OutOfMemory)?;
        let scale = |size: u32, &bound: &u16| size.saturating_mul(u32::from(bound) + 1);
        let content = bounds.iter().fold(u32::from(Self::element_size(name)), scale);
        if content > u16::MAX.into() {
            return Err(D::HUGE_ARRAY);
        }
        let size = content.saturating_add(u32::from(HEADER) + 2 * u32::from(dimensions));
        let start = self.grow(size)?;
        self.ram.span_mut(start, size as usize).fill(0);
        self.ram.write(start, &name.0);
        self.set_word(start + 2, size as u16);
        self.ram[start + 4] = dimensions;
        for (index, bound) in (0..).zip(bounds.iter().rev()) {
            self.ram.write(start + HEADER + 2 * index, &(bound + 1).to_be_bytes());
        }
        self.spend(self.costs.new_array * u32::from(dimensions) + self.costs.array_byte * content);
        self.array_at(start).ok_or(Error::OutOfMemory)
    }

    /// Reads the subscripts after `name`, and gives the element's address.
    pub(crate) fn element(&mut self, name: Name) -> Result<u16> {
        let first = self.push_subscripts()?;
        let count = self.subscripts.len() - first;
        let array = match self.find_array(name) {
            Some(array) => array,
            None => self.add_array(name, &vec![DEFAULT_BOUND; count])?,
        };
        if usize::from(array.dimensions) != count {
            return Err(Error::BadSubscript);
        }
        let (mut index, mut cost) = (0_u16, self.costs.element);
        for (extent, &subscript) in self.extents(array).zip(self.subscripts.iter().rev()) {
            if subscript >= extent {
                return Err(Error::BadSubscript);
            }
            if index != 0 {
                cost += self.costs.scaled_subscript;
            }
            index = index.wrapping_mul(extent).wrapping_add(subscript);
        }
        self.spend(cost + self.costs.index_bit * index.count_ones());
        self.subscripts.truncate(first);
        Ok(array.first_element().wrapping_add(index.wrapping_mul(array.element_size)))
    }

    /// Where an array's elements lie, if it exists.
    pub fn array_bytes(&mut self, name: Name) -> Option<Range<u16>> {
        self.find_array(name).map(|array| array.first_element().min(array.end)..array.end)
    }

    /// `DIM`, which also creates simple variables.
    pub fn dim(&mut self) -> Result<()> {
        loop {
            let name = self.name()?;
            if self.peek() == b'(' {
                let first = self.push_subscripts()?;
                let bounds = self.subscripts.split_off(first);
                if self.find_array(name).is_some() {
                    return Err(Error::Redimensioned);
                }
                self.add_array(name, &bounds)?;
            } else if D::is_reserved(name) {
                return Err(Error::Syntax);
            } else {
                self.scalar(name)?;
            }
            if !self.accept(b',') {
                return Ok(());
            }
        }
    }
}

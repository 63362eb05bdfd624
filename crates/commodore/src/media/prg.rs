//! A `.prg` file: the address that it was saved from, then that memory.

/// The address and the memory, if the file is long enough to have them.
pub fn read(file: &[u8]) -> Option<(u16, &[u8])> {
    // A `.p00` is the same, after a header that holds its name.
    let file = if file.starts_with(b"C64File\0") { file.get(26..)? } else { file };
    file.split_first_chunk().map(|(address, memory)| (u16::from_le_bytes(*address), memory))
}

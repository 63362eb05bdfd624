//! Any bytes, through the reader of every format, whether or not they look like it.

#![no_main]

use typein_catalog::file_formats;
use typein_media::Contents;

/// Enough for a short program. A disk's worth would take all the time.
const MOST_HALVES: usize = 30_000;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for (_, format) in typein_catalog::specs().flat_map(|spec| file_formats(spec.kind)) {
        (format.recognises)(bytes, true);
        if let Ok(Contents::Image(image)) = (format.read)(bytes) {
            for file in image.entries.iter().flat_map(|entry| &entry.bytes) {
                let _ = (image.programs.read)(file);
            }
        }
    }
    // A recording's waves, without the sound that the `loader` target would have to find them in.
    let halves: Vec<u16> =
        bytes.iter().take(MOST_HALVES).map(|&byte| u16::from(byte) * 8).collect();
    for spec in typein_catalog::specs().filter(|spec| spec.loading.is_family_default) {
        (spec.loading.tape_from_sound)(&halves);
    }
});

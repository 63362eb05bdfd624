//! One game in progress: pacing, rewind, recording and capture.

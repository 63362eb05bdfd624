//! What typein's window and terminal share: files, sound, gamepads and watching.

//! PICO-8's dialect of Lua: syntax tree, compiler and a VM that can pause anywhere.

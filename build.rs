//! Provides the browser's modules as zlib streams: the playground's, and a smaller one for each
//! family's games. They come from the first of:
//!
//! 1. the file that `TYPEIN_WASM` names (set but empty, it means none), and the games' beside it;
//! 2. builds of `typein-web`, if this toolchain has the wasm target;
//! 3. nothing, for which `export` explains the remedy.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const TARGET: &str = "wasm32-unknown-unknown";
const BEST_COMPRESSION: u8 = 9;
const PLAYGROUND: &str = "web";
const FAMILIES: [&str; 3] = ["pico8", "tandy", "commodore"];

/// Each module's name and stream.
type Modules = Vec<(&'static str, Vec<u8>)>;

fn main() -> Result<()> {
    println!("cargo::rerun-if-env-changed=TYPEIN_WASM");
    let out = path_in("OUT_DIR")?;
    let modules = match env::var_os("TYPEIN_WASM") {
        Some(path) if path.is_empty() => Modules::default(),
        Some(path) => read_ready(Path::new(&path))?,
        None if has_wasm_target()? => build_all(&out).unwrap_or_else(|cause| {
            println!("cargo::warning=`typein export` will not work, as its player did not build:");
            cause.to_string().lines().for_each(|line| println!("cargo::warning={line}"));
            Modules::default()
        }),
        None => Modules::default(),
    };
    let mut list = String::from("&[");
    for (name, stream) in modules {
        let path = out.join(format!("{name}.zlib"));
        fs::write(&path, stream)?;
        list += &format!("({name:?}, include_bytes!({path:?})),");
    }
    Ok(fs::write(out.join("modules.rs"), list + "]")?)
}

fn path_in(variable: &str) -> Result<PathBuf> {
    Ok(env::var_os(variable).ok_or(format!("{variable} is not set"))?.into())
}

/// A path that does not exist would count as changed at every build.
fn watch(path: &Path) {
    if path.exists() {
        println!("cargo::rerun-if-changed={}", path.display());
    }
}

fn read_ready(path: &Path) -> Result<Modules> {
    let read = |path: &Path| {
        watch(path);
        read_packed(path).map_err(|cause| format!("TYPEIN_WASM: {}: {cause}", path.display()))
    };
    let mut modules = vec![(PLAYGROUND, read(path)?)];
    for family in FAMILIES {
        let beside = path.with_file_name(format!("typein_{family}.wasm"));
        if beside.exists() {
            modules.push((family, read(&beside)?));
        }
    }
    Ok(modules)
}

fn read_packed(path: &Path) -> Result<Vec<u8>> {
    let module = fs::read(path)?;
    if !module.starts_with(b"\0asm") {
        return Err("it is not WebAssembly".into());
    }
    Ok(miniz_oxide::deflate::compress_to_vec_zlib(&module, BEST_COMPRESSION))
}

fn has_wasm_target() -> Result<bool> {
    let mut rustc = Command::new(path_in("RUSTC")?);
    let printed = rustc.args(["--print", "target-libdir", "--target", TARGET]).output()?.stdout;
    let libraries = Path::new(str::from_utf8(&printed)?.trim());
    // rustup lists what is installed here, so adding the target brings a rebuild.
    libraries.ancestors().skip(2).take(1).for_each(|rustlib| watch(&rustlib.join("components")));
    Ok(libraries.is_dir())
}

fn build_all(out: &Path) -> Result<Modules> {
    FAMILIES.into_iter().chain([PLAYGROUND]).map(|name| Ok((name, build(out, name)?))).collect()
}

/// Cargo builds any package among our dependencies, in a checkout or not, with our `web` profile.
fn build(out: &Path, name: &str) -> Result<Vec<u8>> {
    let (root, folder) = (path_in("CARGO_MANIFEST_DIR")?, out.join("target"));
    let mut cargo = Command::new(path_in("CARGO")?);
    cargo.args(["rustc", "--quiet", "--package", "typein-web", "--crate-type", "cdylib"]);
    cargo.args(["--profile", "web", "--target", TARGET, "--target-dir"]).arg(&folder);
    // Cargo takes no features for a package outside the workspace. This way, too, only the last
    // crate is compiled again for each module.
    if name != PLAYGROUND {
        cargo.args(["--", "--cfg", "game_only"]).env("TYPEIN_FAMILY", name);
    }
    // These are meant for the outer build's target, or for clippy.
    for variable in ["CARGO_ENCODED_RUSTFLAGS", "RUSTFLAGS", "RUSTC_WORKSPACE_WRAPPER"] {
        cargo.env_remove(variable);
    }
    let finished = cargo.output()?;
    // Our own crates are all that a checkout's module is made of, besides what these two name.
    ["crates", "Cargo.toml", "Cargo.lock"].iter().for_each(|name| watch(&root.join(name)));
    if !finished.status.success() {
        return Err(String::from_utf8_lossy(&finished.stderr).into());
    }
    read_packed(&folder.join(TARGET).join("web/typein_web.wasm"))
}

//! Provides the browser's player, which `typein export` puts in its pages, from the first of:
//!
//! 1. the file that `TYPEIN_WASM` names (set but empty, it means no player);
//! 2. a build of `typein-web`, if this toolchain has the wasm target;
//! 3. nothing: an empty file, for which `export` explains the remedy.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const TARGET: &str = "wasm32-unknown-unknown";
const VERSION: &str = env!("CARGO_PKG_VERSION");

fn main() -> Result<()> {
    println!("cargo::rerun-if-env-changed=TYPEIN_WASM");
    let out = path_in("OUT_DIR")?;
    let module = match env::var_os("TYPEIN_WASM") {
        Some(path) if path.is_empty() => Vec::new(),
        Some(path) => read_ready(Path::new(&path))?,
        None if has_wasm_target()? => build(&out).unwrap_or_else(|cause| {
            println!("cargo::warning=`typein export` will not work, as its player did not build:");
            cause.to_string().lines().for_each(|line| println!("cargo::warning={line}"));
            Vec::new()
        }),
        None => Vec::new(),
    };
    Ok(fs::write(out.join("player.wasm"), module)?)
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

fn read_ready(path: &Path) -> Result<Vec<u8>> {
    watch(path);
    match fs::read(path) {
        Ok(bytes) if bytes.starts_with(b"\0asm") => Ok(bytes),
        Ok(_) => Err(format!("TYPEIN_WASM: {} is not WebAssembly", path.display()).into()),
        Err(cause) => Err(format!("TYPEIN_WASM: {}: {cause}", path.display()).into()),
    }
}

fn has_wasm_target() -> Result<bool> {
    let mut rustc = Command::new(path_in("RUSTC")?);
    let printed = rustc.args(["--print", "target-libdir", "--target", TARGET]).output()?.stdout;
    let libraries = Path::new(str::from_utf8(&printed)?.trim());
    // rustup lists what is installed here, so adding the target brings a rebuild.
    libraries.ancestors().skip(2).take(1).for_each(|rustlib| watch(&rustlib.join("components")));
    Ok(libraries.is_dir())
}

fn build(out: &Path) -> Result<Vec<u8>> {
    let root = path_in("CARGO_MANIFEST_DIR")?;
    let mut cargo = Command::new(path_in("CARGO")?);
    cargo.args(["rustc", "--quiet", "--crate-type", "cdylib", "--profile", "web"]);
    cargo.args(["--target", TARGET, "--target-dir"]).arg(out.join("target"));
    // These are meant for the outer build's target, or for clippy.
    for variable in ["CARGO_ENCODED_RUSTFLAGS", "RUSTFLAGS", "RUSTC_WORKSPACE_WRAPPER"] {
        cargo.env_remove(variable);
    }
    let is_checkout = root.join("crates/web").is_dir();
    if is_checkout {
        cargo.args(["--package", "typein-web"]);
        ["Cargo.toml", "Cargo.lock"].iter().for_each(|name| watch(&root.join(name)));
    } else {
        cargo.arg("--manifest-path").arg(write_wrapper(&root, &out.join("wrapper"))?);
    }
    let finished = cargo.output()?;
    if !finished.status.success() {
        watch(&root.join("crates"));
        return Err(String::from_utf8_lossy(&finished.stderr).into());
    }
    let name = if is_checkout { "typein_web" } else { "wrapper" };
    let built = out.join("target").join(TARGET).join("web").join(name);
    if is_checkout {
        // Cargo lists the module's sources as a make rule, with spaces in names escaped.
        let rule = fs::read_to_string(built.with_extension("d"))?.replace("\\ ", "\0");
        rule.split_whitespace().skip(1).for_each(|path| watch(path.replace('\0', " ").as_ref()));
    }
    Ok(fs::read(built.with_extension("wasm"))?)
}

/// A package holds none of the workspace's other crates. This writes one that links `typein-web`,
/// taking each crate from beside this package if it is there, and else from the registry.
fn write_wrapper(root: &Path, wrapper: &Path) -> Result<PathBuf> {
    let mut patches = String::new();
    for entry in fs::read_dir(root.parent().ok_or("the package is in no folder")?)? {
        let folder = entry?.path();
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        let package = name.strip_suffix(VERSION).and_then(|name| name.strip_suffix('-'));
        if let Some(package) = package.filter(|package| package.starts_with("typein-")) {
            patches += &format!("{package} = {{ path = {folder:?} }}\n");
        }
    }
    let is_from_registry = root.join(".cargo-ok").exists();
    if !is_from_registry && !patches.contains("typein-web =") {
        return Err(format!("typein-web-{VERSION} is not unpacked beside this package").into());
    }
    let own = fs::read_to_string(root.join("Cargo.toml"))?;
    let tables = own.split("\n[").filter(|table| table.starts_with("profile.web"));
    let profile = tables.collect::<Vec<_>>().join("\n[");
    let manifest = format!(
        "[package]\nname = 'wrapper'\nedition = '2024'\n[lib]\npath = 'lib.rs'\n[workspace]\n\
         [dependencies]\ntypein-web = '={VERSION}'\n[patch.crates-io]\n{patches}[{profile}\n"
    );
    fs::create_dir_all(wrapper)?;
    fs::write(wrapper.join("lib.rs"), "extern crate typein_web;\n")?;
    fs::write(wrapper.join("Cargo.lock"), fs::read(root.join("Cargo.lock"))?)?;
    fs::write(wrapper.join("Cargo.toml"), manifest)?;
    Ok(wrapper.join("Cargo.toml"))
}

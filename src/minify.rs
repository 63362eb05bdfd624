//! `typein minify`

#[derive(clap::Args)]
pub struct MinifyArgs {}

impl MinifyArgs {
    pub fn execute(self) -> anyhow::Result<crate::Outcome> {
        anyhow::bail!("`minify` is not written yet")
    }
}

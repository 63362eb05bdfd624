//! `typein export`

#[derive(clap::Args)]
pub struct ExportArgs {}

impl ExportArgs {
    pub fn execute(self) -> anyhow::Result<crate::Outcome> {
        anyhow::bail!("`export` is not written yet")
    }
}

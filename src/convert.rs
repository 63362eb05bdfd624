//! `typein convert`

#[derive(clap::Args)]
pub struct ConvertArgs {}

impl ConvertArgs {
    pub fn execute(self) -> anyhow::Result<crate::Outcome> {
        anyhow::bail!("`convert` is not written yet")
    }
}

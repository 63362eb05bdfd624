//! `typein size`

#[derive(clap::Args)]
pub struct SizeArgs {}

impl SizeArgs {
    pub fn execute(self) -> anyhow::Result<crate::Outcome> {
        anyhow::bail!("`size` is not written yet")
    }
}

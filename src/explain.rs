//! `typein explain`

#[derive(clap::Args)]
pub struct ExplainArgs {}

impl ExplainArgs {
    pub fn execute(self) -> anyhow::Result<crate::Outcome> {
        anyhow::bail!("`explain` is not written yet")
    }
}

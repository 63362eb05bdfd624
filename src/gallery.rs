//! `typein gallery`

#[derive(clap::Args)]
pub struct GalleryArgs {}

impl GalleryArgs {
    pub fn execute(self) -> anyhow::Result<crate::Outcome> {
        anyhow::bail!("`gallery` is not written yet")
    }
}

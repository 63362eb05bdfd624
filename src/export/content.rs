//! What a page is told of its game.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;
use serde::Serialize;
use typein_catalog::Family;
use typein_desktop::{Boundary, Opened, Source, store_key};
use typein_machine::{Boot, Program};
use typein_player::Timeline;

/// `ExportedGame` in `web/page/types.d.ts`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct GameContent {
    #[serde(skip)]
    pub family: Family,
    pub title: String,
    pub credit: String,
    pub rules: String,
    pub keys: &'static [(&'static str, &'static str)],
    pub recording: String,
    pub carts: BTreeMap<String, String>,
    pub exact_listing: Option<(String, String)>,
    pub store_key: String,
}

impl GameContent {
    pub fn new(
        opened: &Opened,
        source: &Source,
        carts: &BTreeMap<String, Opened>,
        boot: Boot,
    ) -> Result<GameContent> {
        let mut content = GameContent::of_program(opened.program.clone(), source, boot)?;
        if let Some(recording) = &opened.recording {
            content.recording = String::from_utf8(recording.to_bytes())?;
        }
        for (name, cart) in carts {
            content.carts.insert(name.clone(), unplayed(cart.program.clone(), Boot::default())?);
        }
        Ok(content)
    }

    pub fn of_program(program: Arc<Program>, source: &Source, boot: Boot) -> Result<GameContent> {
        let game = if let Source::Game(game) = source { Some(*game) } else { None };
        Ok(GameContent {
            family: Family::of(program.machine),
            title: game.map_or(program.name.as_str(), |game| game.title).into(),
            credit: game.map_or("", |game| game.credit).into(),
            rules: game.map_or("", |game| game.rules).into(),
            keys: game.map_or(&[], |game| game.keys),
            carts: BTreeMap::new(),
            exact_listing: exact_listing(&program),
            store_key: store_key(source, &program),
            recording: unplayed(program, boot)?,
        })
    }
}

/// A program as a recording of no frames, which is how a page holds it.
fn unplayed(program: Arc<Program>, boot: Boot) -> Result<String> {
    Ok(String::from_utf8(Timeline::start(program, boot).recording().to_bytes())?)
}

/// The program's plain text and its exact one, if they differ. A game's page has no loader to tell.
fn exact_listing(program: &Program) -> Option<(String, String)> {
    let plain = typein_listing::lines(program).into_iter().map(|line| line.text + "\n").collect();
    let exact = typein_listing::to_text(program);
    (plain != exact).then_some((plain, exact))
}

/// The carts beside `first` that it, or one of them, names in quotes after `load` or `reload`.
pub fn carts_named_by(
    first: &Arc<Program>,
    source: &Source,
    boundary: &Boundary,
) -> BTreeMap<String, Opened> {
    let mut carts = BTreeMap::new();
    let mut unread = vec![first.clone()];
    while let Some(program) = unread.pop() {
        let text = typein_listing::to_text(&program);
        let calls = text.lines().filter_map(|line| Some(line.split_once("load")?.1));
        for name in calls.flat_map(|call| call.split(['"', '\'']).skip(1).step_by(2)) {
            // The machine asks for a cart of the BBS by its bare id.
            let name = name.strip_prefix('#').unwrap_or(name);
            if !carts.contains_key(name)
                && let Some(cart) = source.open_cart_beside(name, first.machine, boundary)
            {
                unread.push(cart.program.clone());
                carts.insert(name.to_owned(), cart);
            }
        }
    }
    carts
}

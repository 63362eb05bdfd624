//! A shelf of the programs in a folder, an archive or a disk.
//!
//! It opens on the files' names alone. What each one is, and its picture, arrive from the background.

mod card;
mod examine;
mod favourites;
mod pictures;
mod scan;
mod stock;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use typein_listing::Options;
use typein_machine::Kind;

pub use card::{Card, Look};
use stock::Stock;

use crate::Source;
use crate::paths::canonical;

const MAX_SEARCH_LENGTH: usize = 60;
/// How many rows a step scrolls the README.
const TEXT_STEP: isize = 3;

/// Which of the cards are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filter {
    /// Every one.
    All,
    /// Those that the user has marked.
    Favourites,
    /// One machine's.
    Machine(Kind),
    /// Those that cannot be loaded.
    Broken,
}

/// How a host has laid the cards out.
#[derive(Clone, Debug, Default)]
pub struct Sight {
    /// The cards in a row.
    pub columns: usize,
    /// The places among [`Library::cards`] of those on the screen.
    pub places: Range<usize>,
    /// Whether each shows a picture, and not only the selected one.
    pub has_pictures: bool,
    /// How far the selected card's text can be scrolled, in rows.
    pub hidden_text_rows: usize,
}

/// A shelf of programs, and the user's place on it.
pub struct Library {
    title: String,
    options: Options,
    stock: Stock,
    search: String,
    filter: Filter,
    /// The ids of the cards that pass both, and the selected one's place among them.
    shown: Vec<usize>,
    selected: usize,
    /// Whether the selection follows its card as others arrive. Until the user moves, it is the first.
    has_moved: bool,
    text_row: usize,
    sight: RefCell<Sight>,
    revision: u64,
}

impl Library {
    /// Opens a folder, an archive or a disk. `data` is where favourites and pictures are kept.
    pub fn open(path: &Path, options: &Options, data: Option<PathBuf>) -> Result<Library> {
        let root = canonical(path).with_context(|| path.display().to_string())?;
        let mut options = options.clone();
        options.pick = None;
        let mut library = Library {
            title: card::shown(&root.file_name().unwrap_or(root.as_os_str()).to_string_lossy()),
            stock: Stock::new(&root, &options, data)?,
            options,
            search: String::new(),
            filter: Filter::All,
            shown: Vec::new(),
            selected: 0,
            has_moved: false,
            text_row: 0,
            sight: RefCell::default(),
            revision: 0,
        };
        library.sift();
        Ok(library)
    }

    /// Its folder's or its file's name. Safe to print on a terminal, as all its texts are.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The cards that the search and the filter leave, in the order of their paths.
    pub fn cards(&self) -> impl ExactSizeIterator<Item = &Card> {
        self.shown.iter().map(|&id| &self.stock.cards[id])
    }

    /// The card at a place among those.
    pub fn card(&self, place: usize) -> Option<&Card> {
        Some(&self.stock.cards[*self.shown.get(place)?])
    }

    /// The place of the card that Enter plays.
    pub fn selected(&self) -> usize {
        self.selected
    }

    /// What the user has typed.
    pub fn search(&self) -> &str {
        &self.search
    }

    /// The filter in force.
    pub fn filter(&self) -> Filter {
        self.filter
    }

    /// The filters on offer: only the machines that the shelf has.
    pub fn filters(&self) -> Vec<Filter> {
        let others = Kind::ALL.iter().copied().map(Filter::Machine).chain([Filter::Broken]);
        let has_any = |filter: &Filter| self.on_shelf().any(|card| filter.passes(card));
        [Filter::All, Filter::Favourites].into_iter().chain(others.filter(has_any)).collect()
    }

    /// How many programs there are, in words.
    pub fn summary(&self) -> String {
        let (shown, all) = (self.shown.len(), self.on_shelf().count());
        let noun = if all == 1 { "program" } else { "programs" };
        let mut summary =
            if shown == all { format!("{all} {noun}") } else { format!("{shown} of {all} {noun}") };
        if !self.stock.is_complete {
            summary += &format!(" in the first {} files", scan::MAX_FILES);
        }
        match self.stock.count_unexamined() {
            0 => summary,
            left => format!("{summary}, {left} to read"),
        }
    }

    /// What to say in place of the cards, if there are none.
    pub fn why_empty(&self) -> Option<&'static str> {
        self.shown.is_empty().then(|| match self.filter {
            _ if self.stock.count_unexamined() > 0 => "Looking for programs…",
            _ if !self.search.is_empty() => "Nothing matches. Esc shows everything again.",
            Filter::Favourites => "No favourites here yet. * marks one.",
            _ => "There are no programs here. Esc goes back.",
        })
    }

    /// The first row to show of the selected card's text.
    pub fn text_row(&self) -> usize {
        self.text_row
    }

    /// Takes note of what a host has just drawn, so that those cards get their pictures first.
    pub fn note_sight(&self, sight: Sight) {
        self.sight.replace(sight);
    }

    /// Changes whenever the background has found something out.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Takes in the background's work, and says whether more is to come. Out of sight, no pictures are made.
    pub fn tick(&mut self, is_in_sight: bool) -> bool {
        if self.stock.collect() {
            self.revision += 1;
            self.sift();
        }
        let Sight { places, has_pictures, .. } = self.sight.borrow().clone();
        // Those just out of sight come last, so that scrolling finds them ready.
        let ahead = match has_pictures {
            true => places.start..places.end + places.len(),
            false => self.selected..self.selected + 4,
        };
        let places = [self.selected].into_iter().chain(ahead.filter(|&at| at != self.selected));
        let ids = places.filter(|_| is_in_sight).filter_map(|at| self.shown.get(at).copied());
        self.stock.want_looks(&ids.collect::<Vec<_>>());
        self.stock.is_busy()
    }

    /// Selects the card at a place, or the last.
    pub fn select(&mut self, place: usize) {
        let place = place.min(self.shown.len().saturating_sub(1));
        if place != self.selected {
            self.text_row = 0;
        }
        (self.selected, self.has_moved) = (place, true);
    }

    /// Moves the selection by columns and rows. In a list, a column is a page.
    pub fn move_by(&mut self, across: isize, down: isize) {
        let columns = self.sight.borrow().columns.max(1) as isize;
        if columns == 1 && across != 0 {
            return self.turn_page(across);
        }
        self.select(
            self.selected.checked_add_signed(across + down * columns).unwrap_or(self.selected),
        );
    }

    /// Moves the selection by so many screens.
    pub fn turn_page(&mut self, pages: isize) {
        let Sight { columns, places, .. } = self.sight.borrow().clone();
        // The last row may be only partly in sight.
        let page = places.len().saturating_sub(columns).max(columns).max(1);
        self.select(self.selected.saturating_add_signed(pages * page as isize));
    }

    /// Scrolls the selected card's text by so many steps.
    pub fn scroll_text(&mut self, steps: isize) {
        let last = self.sight.borrow().hidden_text_rows;
        self.text_row = self.text_row.saturating_add_signed(steps * TEXT_STEP).min(last);
    }

    /// Changes the search.
    pub fn edit_search(&mut self, edit: impl FnOnce(&mut String)) {
        edit(&mut self.search);
        self.search =
            card::shown(self.search.trim_start()).chars().take(MAX_SEARCH_LENGTH).collect();
        self.sift();
    }

    /// Changes the filter.
    pub fn set_filter(&mut self, filter: Filter) {
        self.filter = filter;
        self.sift();
    }

    pub(super) fn next_filter(&mut self, step: isize) {
        let filters = self.filters();
        let at = filters.iter().position(|&filter| filter == self.filter).unwrap_or(0);
        self.set_filter(filters[(at as isize + step).rem_euclid(filters.len() as isize) as usize]);
    }

    pub(super) fn is_narrowed(&self) -> bool {
        !self.search.is_empty() || self.filter != Filter::All
    }

    pub(super) fn show_all(&mut self) {
        self.search.clear();
        self.set_filter(Filter::All);
    }

    pub(super) fn options(&self) -> &Options {
        &self.options
    }

    /// Says whether the selected card is now a favourite. It stays in sight, so that a slip can be undone.
    pub(super) fn toggle_favourite(&mut self) -> Result<Option<bool>> {
        self.shown.get(self.selected).map(|&id| self.stock.toggle_favourite(id)).transpose()
    }

    /// Selects the next program that can be loaded, forwards (1) or backwards (-1) and round the
    /// ends, or stays (0). It gives what to play.
    pub(super) fn step_to_program(&mut self, step: isize) -> Option<Source> {
        let count = self.shown.len() as isize;
        let mut places = (1..=count)
            .map(|steps| (self.selected as isize + steps * step).rem_euclid(count) as usize);
        let can_load = |&place: &usize| self.card(place).is_some_and(|card| card.refusal.is_none());
        let place = places.find(|place| step == 0 || can_load(place))?;
        self.select(place);
        Some(self.card(place)?.sources[0].clone())
    }

    fn on_shelf(&self) -> impl Iterator<Item = &Card> {
        self.stock.cards.iter().filter(|card| card.is_on_shelf())
    }

    /// Works out which cards are shown. The selection keeps to its card, if that still is.
    fn sift(&mut self) {
        let before = self.card(self.selected).map(|card| (card.id, card.order));
        let search = self.search.to_lowercase();
        let words: Vec<&str> = search.split_whitespace().collect();
        let mut cards: Vec<&Card> = self
            .on_shelf()
            .filter(|card| self.filter.passes(card) && card.has_words(&words))
            .collect();
        cards.sort_by_key(|card| card.order);
        // The programs of an archive take the place of its own card.
        let is_selected = |card: &&Card| {
            before.is_some_and(|(_, order)| card.order == order || (card.order.0, 0) == order)
        };
        let selected = cards.iter().position(is_selected).filter(|_| self.has_moved);
        self.shown = cards.iter().map(|card| card.id).collect();
        self.selected = selected.unwrap_or(0);
        if self.shown.get(self.selected) != before.as_ref().map(|(id, _)| id) {
            self.text_row = 0;
        }
    }
}

impl Filter {
    fn passes(self, card: &Card) -> bool {
        match self {
            Filter::All => true,
            Filter::Favourites => card.is_favourite,
            Filter::Machine(machine) => card.machine == Some(machine),
            Filter::Broken => card.refusal.is_some(),
        }
    }
}

impl fmt::Display for Filter {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Filter::All => formatter.write_str("All"),
            Filter::Favourites => formatter.write_str("Favourites"),
            Filter::Machine(machine) => machine.fmt(formatter),
            Filter::Broken => formatter.write_str("Broken"),
        }
    }
}

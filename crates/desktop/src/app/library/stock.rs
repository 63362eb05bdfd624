//! Every card of a library, and what the background has found out about them.

use std::collections::{BTreeSet, VecDeque};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use anyhow::{Context, Result};
use typein_listing::{Options, stem};

use super::card::{Card, Standing, shown};
use super::examine::{Examiner, Finding, Job, Verdict};
use super::{favourites, scan};
use crate::Source;

/// So many cards keep their pictures, which is about 30 MB, unless more are in sight.
const MAX_LOOKS: usize = 240;

pub struct Stock {
    /// By their ids.
    pub cards: Vec<Card>,
    /// Whether every file was looked at.
    pub is_complete: bool,
    root: PathBuf,
    data: Option<PathBuf>,
    favourites: BTreeSet<String>,
    examiner: Examiner,
    /// The cards that have pictures, the oldest first, and those that are waiting for them.
    looked_at: VecDeque<usize>,
    wanted: Vec<usize>,
}

impl Stock {
    /// `root` is the real path of a folder, an archive or a disk.
    pub fn new(root: &Path, options: &Options, data: Option<PathBuf>) -> Result<Stock> {
        let mut stock = Stock {
            cards: Vec::new(),
            is_complete: true,
            root: root.to_owned(),
            examiner: Examiner::start(options, data.as_ref().map(|data| data.join("pictures")))?,
            // A list that cannot be read says so when it is next changed.
            favourites: data.as_ref().and_then(|it| favourites::read(it).ok()).unwrap_or_default(),
            data,
            looked_at: VecDeque::new(),
            wanted: Vec::new(),
        };
        let mut programs = vec![scan::Files { paths: vec![root.to_owned()], is_sure: true }];
        if root.is_dir() {
            root.read_dir().with_context(|| format!("cannot read {}", root.display()))?;
            (programs, stock.is_complete) = scan::programs_in(root);
        }
        for (number, scan::Files { paths, is_sure }) in programs.into_iter().enumerate() {
            let sources = paths.into_iter().map(|path| Source::File(path, None)).collect();
            let standing = if is_sure { Standing::Promised } else { Standing::Doubtful };
            stock.add(sources, (number, 0), standing);
        }
        let mut jobs: Vec<Job> = stock.cards.iter().map(job).collect();
        // The doubtful go first, as each that is a program moves the cards after it.
        jobs.sort_by_key(|job| job.is_sure);
        stock.examiner.load(jobs);
        Ok(stock)
    }

    fn add(&mut self, sources: Vec<Source>, order: (usize, usize), standing: Standing) {
        let (place, key) = (self.place_of(&sources[0]), favourites::key(&sources[0]));
        let name = sources[0].pick().map(|pick| pick.rsplit(':').next().unwrap_or(pick));
        self.cards.push(Card {
            id: self.cards.len(),
            title: shown(
                Some(stem(name.unwrap_or(&place))).filter(|it| !it.is_empty()).unwrap_or(&place),
            ),
            place,
            machine: None,
            refusal: None,
            is_favourite: self.favourites.contains(&key),
            look: None,
            sources,
            key,
            order,
            standing,
        });
    }

    fn place_of(&self, source: &Source) -> String {
        let path = source.path().unwrap_or(&self.root);
        let below = path.strip_prefix(&self.root).ok().filter(|_| path != self.root);
        let file = below.unwrap_or(Path::new(path.file_name().unwrap_or_default()));
        let file = file.to_string_lossy().replace(MAIN_SEPARATOR, "/");
        shown(&source.pick().map_or_else(|| file.clone(), |pick| format!("{file}:{pick}")))
    }

    /// Takes in what has been found, and says whether there was anything.
    pub fn collect(&mut self) -> bool {
        let findings: Vec<Finding> = self.examiner.findings.try_iter().collect();
        let has_any = !findings.is_empty();
        findings.into_iter().for_each(|finding| self.take(finding));
        has_any
    }

    fn take(&mut self, Finding { id, verdict, look }: Finding) {
        if self.cards[id].standing == Standing::Gone {
            return;
        }
        self.cards[id].standing = Standing::Examined;
        match verdict {
            Verdict::Program(source, machine) => {
                let place = self.place_of(&source);
                let card = &mut self.cards[id];
                (card.machine, card.refusal, card.place) = (Some(machine), None, place);
                card.sources = vec![source];
            }
            Verdict::Broken(why) => self.cards[id].refusal = Some(why),
            Verdict::NoProgram => self.cards[id].standing = Standing::Gone,
            Verdict::Several(source, picks) => {
                self.cards[id].standing = Standing::Gone;
                let (first, file) = (self.cards.len(), self.cards[id].order.0);
                for (pick, number) in picks.iter().zip(1..) {
                    self.add(vec![source.picking(pick)], (file, number), Standing::Promised);
                }
                self.examiner.load(self.cards[first..].iter().map(job).collect());
            }
        }
        if let Some(look) = look
            && self.cards[id].look.replace(look).is_none()
        {
            self.looked_at.push_back(id);
        }
    }

    /// Has pictures made for these cards, in this order, and forgets the oldest of the others.
    pub fn want_looks(&mut self, ids: &[usize]) {
        let has_none = |&id: &usize| self.cards[id].look.is_none();
        let missing: Vec<usize> = ids.iter().copied().filter(has_none).collect();
        self.wanted.retain(has_none);
        if missing != self.wanted {
            self.examiner.look_at(missing.iter().map(|&id| job(&self.cards[id])).collect());
            self.wanted = missing;
        }
        while self.looked_at.len() > MAX_LOOKS
            && let Some(oldest) = self.looked_at.iter().position(|id| !ids.contains(id))
            && let Some(id) = self.looked_at.remove(oldest)
        {
            self.cards[id].look = None;
        }
    }

    /// How many cards have yet to be loaded.
    pub fn count_unexamined(&self) -> usize {
        let is_waiting =
            |card: &&Card| matches!(card.standing, Standing::Promised | Standing::Doubtful);
        self.cards.iter().filter(is_waiting).count()
    }

    /// Whether more findings are on their way.
    pub fn is_busy(&self) -> bool {
        !self.wanted.is_empty() || self.count_unexamined() > 0
    }

    /// Marks a card or unmarks it, and says which.
    pub fn toggle_favourite(&mut self, id: usize) -> Result<bool> {
        let card = &mut self.cards[id];
        let data = self.data.as_ref().context("no home folder: set TYPEIN_DATA")?;
        favourites::mark(data, &card.key, !card.is_favourite)?;
        card.is_favourite ^= true;
        Ok(card.is_favourite)
    }
}

fn job(card: &Card) -> Job {
    let is_sure = card.standing != Standing::Doubtful;
    Job { id: card.id, sources: card.sources.clone(), is_sure }
}

//! What can be added by name: the items of the palette and of the quick-add list.

use crate::diagnostic::StatementId;
use crate::i18n::Locale;
use crate::language::BlockKind;
use crate::message;
use crate::model::edit::{Pattern, Piece, blocks_by_use, in_latin_keys};
use crate::ui::workspace::Workspace;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stock {
    Block(BlockKind),
    Pattern(Pattern),
}

impl Stock {
    /// The items that match, the likeliest first. A verb may be typed with the keyboard left in Russian,
    /// and a pattern by its name in either language.
    pub fn search(query: &str, locale: Locale) -> Vec<Self> {
        let query = query.trim().to_lowercase();
        let latin = in_latin_keys(&query);
        let rank = |stock: Self| {
            let name = stock.name(locale).to_lowercase();
            let tests = [
                name == query,
                name.starts_with(&query) || name.starts_with(&latin),
                name.contains(&query),
                Locale::ALL.iter().any(|any| {
                    let name = stock.name(*any).to_lowercase();
                    name.starts_with(&query) || name.starts_with(&latin)
                }),
                stock.summary(locale).to_lowercase().contains(&query),
            ];
            Some((tests.iter().position(|passes| *passes)?, stock))
        };
        let mut found: Vec<_> =
            blocks_by_use().map(Self::Block).chain(Pattern::all().map(Self::Pattern)).filter_map(rank).collect();
        found.sort_by_key(|(rank, _)| *rank);
        found.into_iter().map(|(_, stock)| stock).collect()
    }

    pub fn name(self, locale: Locale) -> String {
        match self {
            Self::Block(kind) => kind.word().to_owned(),
            Self::Pattern(pattern) => locale.text(&pattern.name()),
        }
    }

    /// A few words on what it does.
    pub fn summary(self, locale: Locale) -> String {
        locale.text(&match self {
            Self::Block(kind) => message!(kind.summary_key()),
            Self::Pattern(pattern) => pattern.summary(),
        })
    }

    /// The block whose symbol stands for it.
    pub fn emblem(self) -> BlockKind {
        match self {
            Self::Block(kind) => kind,
            Self::Pattern(pattern) => pattern.emblem(),
        }
    }

    /// What it would add to the model after the block `near`.
    pub fn piece(self, workspace: &Workspace, near: Option<StatementId>) -> Piece {
        match self {
            Self::Block(kind) => Piece::starter(kind, workspace.document(), near),
            Self::Pattern(pattern) => pattern.piece(workspace.document(), near, &self.name(workspace.locale)),
        }
    }
}

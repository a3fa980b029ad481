//! The colours of the map. In black and white, the drawing alone tells things apart.

use super::svg::{Colour, Ink};
use crate::document::Livery;
use crate::rules::{Look, SideId};

pub(super) const WHITE: Colour = "#fff";
const BLACK: Colour = "#000";

#[derive(Debug, Clone, Copy)]
pub(super) struct Palette {
    pub mono: bool,
    pub liveries: [Livery; 2],
}

/// The colours of one kind of ground.
#[derive(Debug, Clone, Copy)]
pub(super) struct Tones {
    pub wash: Colour,
    /// Fills what is drawn on the wash: a tree, a stone, a roof.
    pub body: Colour,
    pub line: Colour,
}

impl Palette {
    fn or_mono(self, colour: Colour, mono: Colour) -> Colour {
        if self.mono { mono } else { colour }
    }

    pub(super) fn paper(self) -> Colour {
        self.or_mono("#f8f3e3", WHITE)
    }

    pub(super) fn ink(self) -> Colour {
        self.or_mono("#2b2620", BLACK)
    }

    pub(super) fn grid(self) -> Ink {
        if self.mono { Ink::line(BLACK, 0.3).dashed(".1 1.6") } else { Ink::line("#a2967c", 0.3) }
    }

    /// Ground this many levels up, from 1.
    pub(super) fn height(self, level: u32) -> Colour {
        let tints = ["#eddfb9", "#e4d0a0", "#dac089", "#d0b176", "#c6a366"];
        self.or_mono(tints[(level as usize).clamp(1, tints.len()) - 1], WHITE)
    }

    pub(super) fn court(self) -> Colour {
        self.or_mono("#efe0c8", WHITE)
    }

    pub(super) fn water_names(self) -> Colour {
        self.or_mono("#1d5580", BLACK)
    }

    pub(super) fn gold(self) -> Colour {
        self.or_mono("#f4c430", WHITE)
    }

    pub(super) fn hidden(self) -> Ink {
        Ink::line(self.or_mono("#7a3b96", BLACK), 1.0).dashed("4 2.5 .1 2.5")
    }

    pub(super) fn fault(self) -> Colour {
        self.or_mono("#e4002b", BLACK)
    }

    pub(super) fn side(self, side: SideId) -> Colour {
        self.or_mono(self.liveries[side].colour(), BLACK)
    }

    /// Laid thinly over a side's ground.
    pub(super) fn tint(self, side: SideId) -> Ink {
        if self.mono {
            return Ink::fill(BLACK).thinned(0.05);
        }
        Ink::fill(if self.liveries[side] == Livery::Blue { "#5c9dff" } else { "#f2614f" }).thinned(0.17)
    }

    /// The fill of a side's symbols, and the colour of marks on it. One side is light and the other dark.
    pub(super) fn counter(self, side: SideId) -> (Colour, Colour) {
        match self.liveries[side] {
            Livery::Blue => (self.or_mono("#c9dbf5", WHITE), self.side(side)),
            Livery::Red => (self.side(side), WHITE),
        }
    }

    /// The fill of a side's suggested positions.
    pub(super) fn pale(self, side: SideId) -> Colour {
        if self.mono && self.liveries[side] == Livery::Red { "#b4b4b4" } else { WHITE }
    }

    /// Dashes for one side, and dots for the other.
    pub(super) fn boundary(self, side: SideId) -> Ink {
        match self.liveries[side] {
            Livery::Blue => Ink::line(self.side(side), 1.2).dashed("6 3.5"),
            Livery::Red => Ink::line(self.side(side), 1.9).dashed(".1 3.6"),
        }
    }

    pub(super) fn tones(self, look: Look) -> Tones {
        if self.mono {
            let (wash, body) = match look {
                Look::River | Look::Lake => ("#dcdcdc", WHITE),
                Look::Stream => ("#e9e9e9", WHITE),
                Look::Town | Look::Cliff | Look::Trench => (WHITE, BLACK),
                Look::Building => (WHITE, "#bbbbbb"),
                Look::Rough => (WHITE, "#666666"),
                _ => (WHITE, WHITE),
            };
            return Tones { wash, body, line: BLACK };
        }
        let (wash, body, line) = match look {
            Look::Road => ("#ecd9a8", "#ecd9a8", "#85683c"),
            Look::Bridge => ("#dcc08c", "#dcc08c", "#40321f"),
            Look::Ford => ("#e6f1f3", "#c9bd9f", "#3f7ba3"),
            Look::Hill => ("#ead9b0", "#ead9b0", "#8f6a3a"),
            Look::Rough => ("#e4dcc6", "#c5bba4", "#75694f"),
            Look::Sand => ("#f5e3ac", "#f5e3ac", "#ad8636"),
            Look::Scrub => ("#e0e2b8", "#b5c083", "#667238"),
            Look::Gully => ("#ded0b0", "#ded0b0", "#7d6038"),
            Look::Marsh => ("#d8e6d2", "#5c93b5", "#47714f"),
            Look::Woods => ("#c9dba6", "#93b86f", "#42632f"),
            Look::Palms => ("#d3e0a8", "#93b86f", "#3c6b33"),
            Look::Field => ("#eee6b4", "#eee6b4", "#a3944c"),
            Look::Stream => ("#cbe3ef", "#cbe3ef", "#4f8bb3"),
            Look::River | Look::Lake => ("#a6cde5", "#a6cde5", "#3f7ba3"),
            Look::Wall => ("#c4bdb0", "#efe6d0", "#3d3830"),
            Look::Earthwork => ("#e3d3ae", "#e3d3ae", "#5e4626"),
            Look::Building => ("#e2b096", "#c9805f", "#55301f"),
            Look::Town => ("#ecd9c3", "#bf7256", "#55301f"),
            Look::Cliff => ("#cfc2ab", "#54483a", "#54483a"),
            Look::Hedge => ("#c9dba6", "#7fa85e", "#36552a"),
            Look::Fence => ("#efe6cc", "#efe6cc", "#5e4626"),
            Look::Trench => ("#e3d3ae", "#5e4626", "#5e4626"),
            Look::Railway => ("#ddd7ca", "#ddd7ca", "#2f2b26"),
            Look::Track => ("#f1e5c2", "#f1e5c2", "#85683c"),
            Look::Orchard => ("#dfe8bb", "#a5c47c", "#4f7038"),
            Look::Ruin => ("#e5dbcd", "#b9ab99", "#55301f"),
        };
        Tones { wash, body, line }
    }
}

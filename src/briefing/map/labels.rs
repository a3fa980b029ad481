//! Finding room for names, so that none touches another or leaves the frame.

use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use super::clutter::{Clutter, Cover};
use super::region::Region;
use super::signs::{BADGE, disc};
use super::text::{Caption, Font, LEVEL};
use crate::geometry::{Bounds, Footprint, Point};

/// The least clear space round a name, in points.
const GAP: f64 = 1.2;
/// Two names closer than this may be read as one.
const ELBOW_ROOM: f64 = 4.5;
const MOST_PLOTS: usize = 100;
const WIDEST_LINE: f64 = 135.0;
const NOTE_WIDTHS: [f64; 3] = [40.0, 58.0, 95.0];
/// How much worse a spot a name will take, to keep its notes.
const WORTH_OF_NOTES: f64 = 2.4;
/// A spot that costs more than this may be worse than one at the end of a leader line.
const POOR_SPOT: f64 = 1.6;
/// A name this little further off still needs no leader line.
const NUDGE: f64 = 3.0;
/// Past this cost, a number hides less than the name would.
const WORST_ON_A_SMALL_MAP: f64 = 3.6;
const LEADER_LENGTHS: [f64; 5] = [10.0, 20.0, 34.0, 52.0, 76.0];

/// What a name belongs to.
#[derive(Clone, Copy)]
pub(super) enum Subject<'a> {
    /// Named inside, or along it if it is a strip.
    Ground(&'a Region),
    /// A unit or a sign, which is named beside.
    Object(Footprint),
}

#[derive(Debug, Clone)]
pub(super) struct Label {
    pub caption: Caption,
    pub area: Footprint,
    /// From the name to what it names.
    pub leader: Option<[Point; 2]>,
}

struct Candidate<'a> {
    caption: &'a Caption,
    area: Footprint,
    leader: Option<[Point; 2]>,
    cost: f64,
    /// Whether it is meant to lie within its ground. Whether it does is slow to tell, and so is asked last.
    is_within: bool,
}

/// A box, and whether a leader line may cross it.
type Claim = GeomWithData<Rectangle<[f64; 2]>, (Footprint, bool)>;

/// The page, and the room on it that is taken.
pub(super) struct Board<'a> {
    field: Bounds,
    taken: RTree<Claim>,
    /// The broad pieces and zones, inside which a name would seem to be theirs.
    plots: Vec<&'a Region>,
    names: Vec<Footprint>,
    /// The most that a name's spot may cost.
    worst: f64,
    pub clutter: Clutter,
}

fn envelope(bounds: Bounds) -> AABB<[f64; 2]> {
    AABB::from_corners([bounds.min.x, bounds.min.y], [bounds.max.x, bounds.max.y])
}

/// A box with no depth, from one point to another.
pub(super) fn strand([from, to]: [Point; 2]) -> Footprint {
    let facing = (to - from).unit().unwrap_or(LEVEL);
    Footprint { centre: from.lerp(to, 0.5), facing, half_front: 0.0, half_depth: from.distance(to) / 2.0 }
}

/// How much what lies under a name counts: a long one is not excused by the open ground under the rest of it.
fn weight(caption: &Caption) -> f64 {
    (caption.width / 45.0).max(1.0)
}

fn compass(points: u32) -> impl Iterator<Item = Point> {
    (0..points).map(move |point| Point::from_bearing(f64::from(point) * 360.0 / f64::from(points)))
}

impl Subject<'_> {
    fn middle(self) -> Point {
        match self {
            Self::Ground(region) => region.anchor,
            Self::Object(area) => area.centre,
        }
    }

    /// Its furthest point from the middle in a direction, without leaving it on the way.
    fn verge(self, direction: Point) -> Point {
        let (from, to) = (self.middle(), self.middle() + direction * 600.0);
        match self {
            Self::Ground(region) => {
                let reach =
                    region.shape.crossings(from, to).first().filter(|span| span.0 < 1e-3).map(|span| span.1);
                region.bounds.clamp(from.lerp(to, reach.unwrap_or(0.0)))
            }
            Self::Object(area) => from.lerp(to, area.crossing(from, to, 0.0).map_or(0.0, |span| span.1)),
        }
    }
}

impl<'r> Board<'r> {
    pub(super) fn new(field: Bounds, is_small: bool, regions: impl Iterator<Item = &'r Region>) -> Self {
        let plots = regions.filter(|region| region.width().is_none()).take(MOST_PLOTS).collect();
        Self {
            field,
            taken: RTree::new(),
            plots,
            names: Vec::new(),
            worst: if is_small { WORST_ON_A_SMALL_MAP } else { f64::INFINITY },
            clutter: Clutter::new(field),
        }
    }

    /// Keeps names off a box, but lets leader lines cross it.
    pub(super) fn reserve(&mut self, area: Footprint) {
        self.insert(area, true);
    }

    pub(super) fn take(&mut self, area: Footprint) {
        self.insert(area, false);
        self.clutter.mark_box(&area.grown(0.8), Cover::Lettering);
    }

    fn insert(&mut self, area: Footprint, may_cross: bool) {
        self.taken
            .insert(GeomWithData::new(Rectangle::from_aabb(envelope(area.bounds())), (area, may_cross)));
    }

    fn near(&self, area: &Footprint) -> impl Iterator<Item = &(Footprint, bool)> {
        self.taken.locate_in_envelope_intersecting(envelope(area.bounds().grown(GAP))).map(|it| &it.data)
    }

    pub(super) fn is_free(&self, area: &Footprint) -> bool {
        self.field.holds(&area.bounds()) && self.near(area).all(|(other, _)| other.distance(area) >= GAP)
    }

    /// A leader may end in what it points to, but crosses nothing else.
    fn may_lead(&self, leader: [Point; 2]) -> bool {
        let line = strand(leader);
        self.near(&line).all(|(other, may_cross)| {
            let is_its_aim = || other.distance_to_point(leader[1]) < 0.3 && !self.names.contains(other);
            *may_cross || other.distance(&line) > 0.3 || is_its_aim()
        })
    }

    /// Takes the best room there is for a name.
    pub(super) fn place(
        &mut self,
        text: &str,
        font: Font,
        notes: &[(String, Font)],
        subject: Subject,
    ) -> Option<Label> {
        let bare = font.settings(text, WIDEST_LINE);
        let mut noted = Vec::new();
        for (caption, least) in
            bare.iter().filter(|_| !notes.is_empty()).flat_map(|it| NOTE_WIDTHS.map(|least| (it, least)))
        {
            let lines = notes.iter().map(|(note, font)| font.wrapped(note, caption.width.max(least)));
            let caption = caption.clone().over(lines.collect());
            noted.extend((!noted.contains(&caption)).then_some(caption));
        }
        let with_notes = self.search(&noted, subject);
        let may_do_better = with_notes.as_ref().is_none_or(|it| it.cost > WORTH_OF_NOTES);
        let without = may_do_better.then(|| self.search(&bare, subject)).flatten();
        let without = without.map(|it| Candidate { cost: it.cost + WORTH_OF_NOTES, ..it });
        let best = with_notes.into_iter().chain(without).min_by(|a, b| a.cost.total_cmp(&b.cost))?;
        (best.cost <= self.worst).then_some(())?;
        let leader = best.leader.or_else(|| self.leader_if_in_doubt(&best.area, subject));
        let label = Label { caption: best.caption.clone(), area: best.area, leader };
        self.keep(&label);
        Some(label)
    }

    pub(super) fn keep(&mut self, label: &Label) {
        self.take(label.area);
        self.names.push(label.area);
        label.leader.into_iter().for_each(|leader| self.insert(strand(leader), false));
    }

    /// The best room for any of these settings of a name.
    fn search<'a>(&self, captions: &'a [Caption], subject: Subject) -> Option<Candidate<'a>> {
        let mut close = Vec::new();
        let spots = match subject {
            Subject::Ground(region) if !captions.is_empty() => spots_in(region),
            _ => Vec::new(),
        };
        for caption in captions {
            close.extend(around(caption, subject, 16, 0.0).chain(around(caption, subject, 16, NUDGE)));
            if let Subject::Ground(region) = subject {
                close.extend(
                    spots.iter().map(|&it| inside(caption, region, it)).chain(along(caption, region)),
                );
            }
        }
        let led = |length| captions.iter().flat_map(|caption| around(caption, subject, 16, length)).collect();
        let close = self.best(close, subject);
        let is_poor = close.as_ref().is_none_or(|it| it.cost > POOR_SPOT);
        let lengths = LEADER_LENGTHS.into_iter().take(if close.is_some() { 3 } else { LEADER_LENGTHS.len() });
        let far =
            lengths.take_while(|_| is_poor).filter_map(|length| self.best(led(length), subject)).take(3);
        close.into_iter().chain(far).min_by(|a, b| a.cost.total_cmp(&b.cost))
    }

    /// For a name that stands off from its unit, or outside its place and no nearer to it than to some other.
    fn leader_if_in_doubt(&self, area: &Footprint, subject: Subject) -> Option<[Point; 2]> {
        let own = match subject {
            Subject::Ground(own) => own,
            Subject::Object(own) => {
                let tip = own.nearest_point(area.centre);
                let leader = [area.grown(0.8).nearest_point(tip), tip];
                return (own.distance(area) > NUDGE + GAP && self.may_lead(leader)).then_some(leader);
            }
        };
        if own.width().is_some() || own.shape.contains(area.centre) {
            return None;
        }
        let apart = own.shape.distance_to(area);
        let is_rival = |other: &&&Region| {
            !std::ptr::eq(**other, own)
                && other.bounds.grown(apart + 2.0).meets(&area.bounds())
                && !other.shape.contains(own.anchor)
                && other.shape.distance_to(area) <= apart + 2.0
        };
        self.plots.iter().find(is_rival)?;
        let verge = own.shape.nearest_point(area.centre);
        let tip = verge + (own.anchor - verge).unit()? * (own.thickness() * 0.3).min(5.0);
        Some([area.grown(0.8).nearest_point(tip), tip]).filter(|&leader| self.may_lead(leader))
    }

    fn best<'a>(&self, mut candidates: Vec<Candidate<'a>>, subject: Subject) -> Option<Candidate<'a>> {
        candidates
            .iter_mut()
            .for_each(|it| it.cost += 0.2 * (it.caption.height() / it.caption.font.size - 1.0));
        candidates.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        let mut best: Option<Candidate> = None;
        for mut candidate in candidates {
            if best.as_ref().is_some_and(|best| best.cost <= candidate.cost) {
                break;
            }
            let least = best.as_ref().map_or(f64::INFINITY, |best| best.cost);
            if let Some(cost) = self.cost_below(least, &candidate, subject) {
                candidate.cost = cost;
                best = Some(candidate);
            }
        }
        best
    }

    /// All that a spot costs, if it is free and that is less than `least`. The quickest tests come first.
    fn cost_below(&self, least: f64, candidate: &Candidate, subject: Subject) -> Option<f64> {
        let (area, mut cost) = (&candidate.area, candidate.cost);
        let mut add = |more: f64| {
            cost += more;
            (cost < least).then_some(cost)
        };
        if let (true, Subject::Ground(region)) = (candidate.is_within, subject) {
            add(overhang(candidate, region))?;
        }
        (self.is_free(area) && candidate.leader.is_none_or(|leader| self.may_lead(leader))).then_some(())?;
        add(self.clutter.across(&area.grown(-0.5)))?;
        add(2.0 * weight(candidate.caption) * self.clutter.under(&area.grown(0.8)))?;
        let end = area.facing.right() * (0.7 * area.half_front);
        let astray =
            [-end, Point::default(), end].into_iter().filter(|&it| self.misleads(area.centre + it, subject));
        add(0.8 * astray.count() as f64)?;
        add(if self.crowds(area) { 1.2 } else { 0.0 })
    }

    fn crowds(&self, area: &Footprint) -> bool {
        let room = envelope(area.bounds().grown(ELBOW_ROOM));
        let near = self.taken.locate_in_envelope_intersecting(room).map(|it| &it.data.0);
        near.filter(|other| self.names.contains(other)).any(|name| name.distance(area) < ELBOW_ROOM)
    }

    /// Whether a name there would lie in some other place, which does not also hold its own subject.
    fn misleads(&self, centre: Point, subject: Subject) -> bool {
        self.plots.iter().filter(|plot| plot.bounds.contains(centre) && plot.shape.contains(centre)).any(|plot| {
            let is_smaller = matches!(subject, Subject::Ground(region) if plot.area < region.area && region.width().is_none());
            is_smaller || !plot.shape.contains(subject.middle()) && !matches!(subject, Subject::Ground(region) if region.width().is_some())
        })
    }

    /// Takes room for a number at the end of a leader line.
    pub(super) fn place_led_badge(&mut self, subject: Subject) -> Option<[Point; 2]> {
        let ways = LEADER_LENGTHS.into_iter().flat_map(|length| compass(16).map(move |way| (way, length)));
        let mut leaders = ways.map(|(way, length)| [subject.verge(way) + way * length, subject.verge(way)]);
        let leader =
            leaders.find(|&leader| self.is_free(&disc(leader[0], BADGE)) && self.may_lead(leader))?;
        self.take(disc(leader[0], BADGE));
        self.insert(strand(leader), false);
        Some(leader)
    }

    /// Takes the middle of a unit for its number, if nothing else is in the way.
    pub(super) fn place_on(&mut self, subject: Subject) -> Option<Point> {
        let Subject::Object(own) = subject else { return None };
        let key = disc(own.centre, BADGE - 1.2);
        let is_clear =
            self.near(&key).all(|(other, _)| other.centre == own.centre || other.distance(&key) > 0.0);
        is_clear.then(|| self.take(key)).map(|()| own.centre)
    }

    /// Takes room for a round sign, on its subject or touching it.
    pub(super) fn place_badge(&mut self, subject: Subject) -> Option<Point> {
        let middle = subject.middle();
        let within = [7.0, 14.0, 22.0, 32.0, 44.0]
            .into_iter()
            .flat_map(|reach| compass(8).map(move |way| middle + way * reach));
        let within = within.filter(|&at| matches!(subject, Subject::Ground(region) if region.holds(at, 2.0)));
        let beside = compass(16).map(|way| subject.verge(way) + way * (BADGE * 1.42 + GAP));
        let centre =
            [middle].into_iter().chain(within).chain(beside).find(|&at| self.is_free(&disc(at, BADGE)))?;
        self.take(disc(centre, BADGE));
        Some(centre)
    }
}

/// Points all over the region.
fn spots_in(region: &Region) -> Vec<Point> {
    const STEPS: i32 = 10;
    let step = Point::new(region.bounds.width(), region.bounds.depth()) * (0.5 / f64::from(STEPS));
    let offsets = (-STEPS..=STEPS).flat_map(|row| (-STEPS..=STEPS).map(move |column| (column, row)));
    let middle = region.bounds.centre();
    let spots = offsets.map(|(x, y)| middle + Point::new(step.x * f64::from(x), step.y * f64::from(y)));
    [region.anchor].into_iter().chain(spots).filter(|&spot| region.shape.contains(spot)).collect()
}

/// Level, and centred on a point of the region.
fn inside<'a>(caption: &'a Caption, region: &Region, centre: Point) -> Candidate<'a> {
    let reach = region.bounds.min.distance(region.bounds.max).max(1.0);
    let cost = 1.2 * centre.distance(region.anchor) / reach
        + if region.has_motifs { 3.5 * caption.width * caption.height() / region.area } else { 0.0 };
    Candidate { caption, area: caption.at(centre, LEVEL), leader: None, cost, is_within: true }
}

/// What it costs a name to stick out of its ground. It must not blot out a piece that is smaller than itself.
fn overhang(candidate: &Candidate, region: &Region) -> f64 {
    let Candidate { caption, area, .. } = candidate;
    match area.corners().into_iter().filter(|&corner| !region.shape.contains(corner)).count() {
        1.. if region.area < 2.0 * caption.width * caption.height() => f64::INFINITY,
        outside => 0.55 * outside as f64,
    }
}

/// Following a strip: in it if it is wide enough, and on either hand.
fn along<'a>(caption: &'a Caption, region: &Region) -> Vec<Candidate<'a>> {
    let Some(width) = region.width().filter(|_| caption.lines.len() == 1 && caption.notes.is_empty()) else {
        return Vec::new();
    };
    let spacing = (region.rim_length() / 400.0).max(5.0);
    let middles: Vec<Point> = region.along_spines(spacing).map(|station| station.at).collect();
    let span = ((caption.width / spacing).ceil() as usize).max(1).min(middles.len().saturating_sub(1).max(1));
    let mut candidates = Vec::new();
    for run in middles.windows(span + 1) {
        let (from, to) = (run[0], run[span]);
        let Some(way) = (to - from).unit().map(|way| if way.x < 0.0 { -way } else { way }) else { continue };
        let strays = run.iter().map(|&point| (point - from).dot(way.right()));
        let (least, most) =
            strays.fold((0.0_f64, 0.0_f64), |(least, most), it| (least.min(it), most.max(it)));
        if most - least > 9.0 || from.distance(to) > spacing * (span + 1) as f64 * 1.5 {
            continue;
        }
        let clear = (width + caption.height()) / 2.0 + 1.6;
        let is_roomy = width >= caption.height() + most - least && region.area > 2.5 * width * caption.width;
        let on_it = is_roomy.then_some(((least + most) / 2.0, -2.4 * weight(caption)));
        for (offset, cost) in [(most + clear, 0.0), (least - clear, 0.1)].into_iter().chain(on_it) {
            let centre = from.lerp(to, 0.5) + way.right() * offset;
            let cost =
                cost + 0.08 * (most - least) + 0.35 * way.y.abs() + centre.distance(region.anchor) / 700.0;
            candidates.push(Candidate {
                caption,
                area: caption.at(centre, way),
                leader: None,
                cost,
                is_within: false,
            });
        }
    }
    candidates
}

/// Level, all round the subject: close by, or at the end of a leader line.
fn around<'a>(
    caption: &'a Caption,
    subject: Subject,
    ways: u32,
    leader: f64,
) -> impl Iterator<Item = Candidate<'a>> {
    compass(ways).map(move |way| {
        let (verge, area) = (subject.verge(way), caption.at(Point::default(), LEVEL));
        // How far the name's own edge is from its centre, looking back at the subject.
        let half = (area.half_front / way.x.abs()).min(area.half_depth / way.y.abs());
        let slant = (way.x * way.y).abs();
        let area = area.at(verge + way * (half + leader + GAP + 1.0 + 8.0 * slant));
        let tip =
            if matches!(subject, Subject::Ground(_)) { verge.lerp(subject.middle(), 0.25) } else { verge };
        let cost =
            0.1 * leader.min(NUDGE) + 0.5 * slant + if leader > NUDGE { 0.5 + leader / 40.0 } else { 0.0 };
        let leader = (leader > NUDGE).then(|| [area.grown(0.8).nearest_point(tip), tip]);
        let is_ground = matches!(subject, Subject::Ground(_));
        Candidate { caption, area, leader, cost: cost + if is_ground { 0.9 } else { 0.0 }, is_within: false }
    })
}

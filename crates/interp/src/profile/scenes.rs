//! Frame detection, which separates a game's frames from its title screens and menus.
//!
//! A program does not mark its frame boundaries, so each kind of [`FrameEnd`] has a track, and the
//! most reliable kind that occurs regularly is reported. The interval between two ends is a frame,
//! with three exceptions:
//!
//! - A *transition* leads into another loop, and includes that loop's initialisation.
//! - A *stall* polls or waits much more than the frames before it, as a pause screen does.
//! - A *menu* is a loop that a key press ends, and that another loop follows. That is known only
//!   afterwards, so each run of a loop is accumulated separately, as a *scene*.

use std::collections::VecDeque;

use mmbasic_cmm2::Time;
use rustc_hash::FxHashMap;

use super::frames::FrameSeries;
use super::usage::Usage;
use super::{FrameEnd, Frames, SampleLocation};

/// A frame end that is this many times less frequent than another does not set the frame rate.
const MAX_FREQUENCY_RATIO: u64 = 8;
/// The limit for each track. The last scene then takes all further frames.
const MAX_SCENES: usize = 256;
/// A site that was one of this many previous ends belongs to the running loop.
const RECENT_SITE_COUNT: usize = 16;
/// A transition of at most this many refresh periods, from a loop with no input, is a frame.
const MAX_TRANSITION_PERIODS: i64 = 2;
const MIN_STALL_DURATION: Time = Time::from_millis(100);
/// A stall polls or waits more than this many times as much as the previous frame.
const STALL_RATIO: u64 = 4;
const MIN_STALL_POLL_COUNT: u64 = 16;
/// A press ended a loop if it came within this time, plus one frame, of the loop's last frame end.
const MAX_EXIT_LATENCY: Time = Time::from_millis(250);
const MAX_MENU_PRESS_COUNT: u64 = 20;
/// A loop with fewer frames, such as a fade, does not make the loop before it a menu, unless its
/// frames also do `MIN_GAME_WORK_RATIO` times as much work.
const MIN_GAME_FRAME_COUNT: u64 = 16;
const MIN_GAME_WORK_RATIO: i64 = 4;

/// What a program reads while it busy-waits.
#[derive(Clone, Copy)]
pub enum Poll {
    /// The keyboard, the mouse or a controller.
    Input,
    Timer,
}

/// The running total of each kind of [`Poll`].
pub(crate) type PollCounts = [u64; 2];

/// The statement that ends a frame, in its dynamic context.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct FrameSite {
    pub location: SampleLocation,
    /// The index of the call tree node.
    pub path: u32,
    /// The statement indexes of the latches of the innermost DO loop and FOR loop.
    pub loop_latches: [Option<u32>; 2],
}

pub(crate) struct FrameEvent {
    pub end: FrameEnd,
    pub site: FrameSite,
    pub now: Time,
    /// The refresh period.
    pub budget: Time,
    pub poll_counts: PollCounts,
}

/// The amounts of polling and waiting in one interval.
#[derive(Clone, Copy, Default)]
struct Idleness {
    poll_counts: PollCounts,
    waiting: Time,
}

impl Idleness {
    fn polls_more_than(self, reference: Self, poll: Poll) -> bool {
        let index = poll as usize;
        self.poll_counts[index] > STALL_RATIO * reference.poll_counts[index] + MIN_STALL_POLL_COUNT
    }

    fn exceeds(self, reference: Self) -> bool {
        self.polls_more_than(reference, Poll::Input)
            || self.polls_more_than(reference, Poll::Timer)
            || self.waiting > MIN_STALL_DURATION.max(reference.waiting * STALL_RATIO as i64)
    }
}

#[derive(Default)]
struct Scene {
    site: FrameSite,
    frames: FrameSeries,
    last_end: Time,
    /// The times of the first and the last press.
    press_times: Option<[Time; 2]>,
    press_count: u64,
}

impl Scene {
    fn exit_latency(&self) -> Time {
        MAX_EXIT_LATENCY + Time(self.frames.elapsed.0 / self.frames.count.max(1) as i64)
    }
}

/// The scenes that one kind of [`FrameEnd`] delimits.
#[derive(Default)]
struct Track {
    scenes: Vec<Scene>,
    recent_sites: VecDeque<FrameSite>,
    /// The open interval: its start, the poll counts then, and what has happened since.
    interval_start: Time,
    start_poll_counts: PollCounts,
    usage: Usage,
    has_press: bool,
    /// What the open interval is compared with, to detect a stall.
    reference: Idleness,
    has_input_stall: bool,
}

impl Track {
    /// Closes the open interval at `now`. Returns its usage, unless it is a stall.
    fn close_interval(&mut self, now: Time, poll_counts: PollCounts) -> Option<Usage> {
        let usage = std::mem::take(&mut self.usage);
        let idleness = Idleness {
            poll_counts: [0, 1].map(|index| poll_counts[index] - self.start_poll_counts[index]),
            waiting: usage.sum_timings().waiting,
        };
        let is_stall =
            now - self.interval_start > MIN_STALL_DURATION && idleness.exceeds(self.reference);
        self.has_input_stall |= is_stall && idleness.polls_more_than(self.reference, Poll::Input);
        // A wait that repeats with no input is the pacing of a slow game, and is a stall only once.
        if !self.scenes.is_empty() && !(is_stall && self.has_press) {
            self.reference = idleness;
        }
        (self.interval_start, self.start_poll_counts, self.has_press) = (now, poll_counts, false);
        (!is_stall).then_some(usage)
    }

    fn end_frame(&mut self, event: &FrameEvent) {
        let FrameEvent { site, now, budget, poll_counts, .. } = *event;
        let (start, is_new_loop) = (self.interval_start, !self.recent_sites.contains(&site));
        let is_transition = self.scenes.last().is_none_or(|previous| {
            is_new_loop
                && (now - start > budget * MAX_TRANSITION_PERIODS || previous.press_count > 0)
        });
        let usage = self.close_interval(now, poll_counts).filter(|_| !is_transition);
        if is_new_loop {
            self.reference = Idleness::default();
            if self.scenes.len() < MAX_SCENES {
                self.scenes.push(Scene { site, ..Scene::default() });
            }
        }
        self.recent_sites.truncate(RECENT_SITE_COUNT - 1);
        self.recent_sites.push_front(site);
        let scene = self.scenes.last_mut().expect("the first site starts a scene");
        scene.last_end = now;
        if let Some(usage) = usage {
            scene.frames.add_frame([start, now], budget, &usage);
        }
    }

    fn record_press(&mut self, now: Time) {
        self.has_press = true;
        if let Some(scene) = self.scenes.last_mut()
            && now <= scene.last_end + scene.exit_latency()
        {
            scene.press_times.get_or_insert([now; 2])[1] = now;
            scene.press_count += 1;
        }
    }
}

/// The totals of the scenes that share a site.
#[derive(Default)]
struct LoopSummary {
    started_at: Option<Time>,
    frame_count: u64,
    busy_time: Time,
    press_count: u64,
    /// The last frame end of the first scene that a press ended.
    exited_at: Option<Time>,
    has_continued_after_press: bool,
}

impl LoopSummary {
    fn add_scene(&mut self, scene: &Scene) {
        self.started_at = self.started_at.or(scene.frames.started_at);
        self.frame_count += scene.frames.count;
        self.busy_time += scene.frames.usage.sum_timings().busy;
        self.press_count += scene.press_count;
        if let Some([first, last]) = scene.press_times {
            let earliest_exit = scene.last_end - scene.exit_latency();
            self.exited_at = self.exited_at.or((last >= earliest_exit).then_some(scene.last_end));
            self.has_continued_after_press |= first < earliest_exit;
        }
    }

    fn mean_busy_time(&self) -> i64 {
        self.busy_time.0 / self.frame_count.max(1) as i64
    }

    /// Whether this loop is a title screen or a menu that leads to `game`. A title screen ends at
    /// its first press. A menu takes a few presses, and does less work per frame than the game.
    fn is_menu_of(&self, game: &Self) -> bool {
        self.exited_at.is_some()
            && game.started_at >= self.exited_at
            && (game.frame_count >= MIN_GAME_FRAME_COUNT
                || game.mean_busy_time() > MIN_GAME_WORK_RATIO * self.mean_busy_time())
            && (!self.has_continued_after_press
                || (self.press_count <= MAX_MENU_PRESS_COUNT
                    && self.mean_busy_time() < game.mean_busy_time()))
    }
}

pub(super) struct FrameDetector {
    /// Indexed by [`FrameEnd`].
    tracks: [Track; 3],
}

impl FrameDetector {
    pub fn new(now: Time, poll_counts: PollCounts) -> Self {
        let create_track =
            |_| Track { interval_start: now, start_poll_counts: poll_counts, ..Track::default() };
        Self { tracks: std::array::from_fn(create_track) }
    }

    /// Adds `usage` to the open interval of each track.
    pub fn add_usage(&mut self, usage: &Usage) {
        self.tracks.iter_mut().for_each(|track| track.usage.add(usage));
    }

    /// Records a press of a key or a button.
    pub fn record_press(&mut self, now: Time) {
        self.tracks.iter_mut().for_each(|track| track.record_press(now));
    }

    /// All usage up to `event` must have been added.
    pub fn end_frame(&mut self, event: &FrameEvent) {
        self.tracks[event.end as usize].end_frame(event);
    }

    /// Returns the game's frames and their total usage. The profiled range ends at `now`.
    pub fn finish(mut self, now: Time, poll_counts: PollCounts) -> Option<(Frames, Usage)> {
        let mut loops = FxHashMap::<_, LoopSummary>::default();
        for (index, track) in self.tracks.iter_mut().enumerate() {
            track.close_interval(now, poll_counts);
            for scene in &track.scenes {
                loops.entry((index, scene.site)).or_default().add_scene(scene);
            }
        }
        let (mut candidates, mut has_menu_loop) = (<[FrameSeries; 3]>::default(), false);
        for (index, track) in self.tracks.iter().enumerate() {
            for scene in &track.scenes {
                let summary = &loops[&(index, scene.site)];
                let is_menu = loops.values().any(|game| summary.is_menu_of(game));
                has_menu_loop |= is_menu;
                if !is_menu {
                    candidates[index].append(&scene.frames);
                }
            }
        }
        let max_count = candidates.iter().map(|series| series.count).max()?;
        let (series, end) = candidates
            .into_iter()
            .zip([FrameEnd::VerticalBlank, FrameEnd::PageCopy, FrameEnd::Pause])
            .find(|(series, _)| series.count * MAX_FREQUENCY_RATIO > max_count)?;
        series.finish(end, has_menu_loop || self.tracks[end as usize].has_input_stall)
    }
}

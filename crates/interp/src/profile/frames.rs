//! Statistics of the busy time per frame, in bounded memory. `scenes` decides what is a frame.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use mmbasic_cmm2::Time;

use super::usage::Usage;

const MAX_BUCKETS: usize = 1024;
const MAX_SLOW_FRAMES: usize = 10;
/// Keeps seven bits of an `f32`'s mantissa, for a relative error below 1%.
const HISTOGRAM_KEY_MASK: u32 = 0xffff_0000;

/// An event that can end a frame, in descending order of reliability.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrameEnd {
    /// A wait for vertical blanking.
    VerticalBlank,
    /// A copy of a finished page, or of most of one, to the display.
    PageCopy,
    /// PAUSE, once the program has drawn.
    Pause,
}

pub struct Frames {
    pub end: FrameEnd,
    pub count: u64,
    /// The refresh period of the last frame's video mode.
    pub budget: Time,
    /// The number of frames whose busy time exceeded their video mode's refresh period.
    pub over_budget_count: u64,
    pub busy_time: Time,
    /// The sum of the frames' durations, on the program's clock.
    pub elapsed: Time,
    /// The start of the first frame, on the program's clock.
    pub started_at: Time,
    /// Whether the program also polled for input at a title screen, a menu or a pause screen.
    pub has_menu: bool,
    /// Accurate to 1%, as is `percentile_99`.
    pub median: Time,
    pub percentile_99: Time,
    /// Sorted by descending busy time.
    pub slowest: Vec<SlowFrame>,
    /// Every frame in order. A bucket holds one frame, or several once `MAX_BUCKETS` is exceeded.
    pub buckets: Vec<FrameBucket>,
}

#[derive(Clone, Copy)]
pub struct SlowFrame {
    /// The one-based frame number.
    pub number: u64,
    pub ended_at: Time,
    pub busy_time: Time,
    /// The index in `Profile::paths` of the path with the greatest self time in this frame.
    pub heaviest_path: usize,
    pub heaviest_self_time: Time,
}

/// The totals of a range of consecutive frames.
#[derive(Clone, Copy)]
pub struct FrameBucket {
    pub frame_count: u64,
    pub busy_time: Time,
    pub max_busy_time: Time,
}

impl Frames {
    pub fn mean(&self) -> Time {
        Time(self.busy_time.0 / self.count as i64)
    }
}

impl FrameBucket {
    pub fn mean(&self) -> Time {
        Time(self.busy_time.0 / self.frame_count as i64)
    }

    fn merge(self, next: Self) -> Self {
        let max_busy_time = self.max_busy_time.max(next.max_busy_time);
        Self {
            frame_count: self.frame_count + next.frame_count,
            busy_time: self.busy_time + next.busy_time,
            max_busy_time,
        }
    }
}

/// An accumulator of frames, in chronological order.
#[derive(Default)]
pub(super) struct FrameSeries {
    pub count: u64,
    pub elapsed: Time,
    pub started_at: Option<Time>,
    /// The sum over the frames.
    pub usage: Usage,
    budget: Time,
    over_budget_count: u64,
    slowest: Vec<SlowFrame>,
    buckets: Vec<FrameBucket>,
    /// The base 2 logarithm of the number of frames that fill a bucket.
    bucket_size_log2: u32,
    /// Frame counts, keyed by the bits of the busy time as an `f32`, masked by
    /// `HISTOGRAM_KEY_MASK`.
    histogram: BTreeMap<u32, u64>,
}

impl FrameSeries {
    /// Adds the frame from `start` to `end`, in a video mode whose refresh period is `budget`.
    pub fn add_frame(&mut self, [start, end]: [Time; 2], budget: Time, usage: &Usage) {
        let busy_time = usage.sum_timings().busy;
        let (heaviest_path, heaviest_self_time) = usage.find_heaviest_path();
        self.count += 1;
        self.elapsed += end - start;
        self.started_at.get_or_insert(start);
        self.usage.add(usage);
        self.budget = budget;
        self.over_budget_count += u64::from(busy_time > budget);
        let number = self.count;
        self.rank_frames([SlowFrame {
            number,
            ended_at: end,
            busy_time,
            heaviest_path,
            heaviest_self_time,
        }]);
        *self.histogram.entry((busy_time.0 as f32).to_bits() & HISTOGRAM_KEY_MASK).or_default() +=
            1;
        self.append_bucket(FrameBucket { frame_count: 1, busy_time, max_busy_time: busy_time });
    }

    /// Adds the frames of `later`, which all follow those of `self`.
    pub fn append(&mut self, later: &Self) {
        let offset = self.count;
        self.count += later.count;
        self.elapsed += later.elapsed;
        self.started_at = self.started_at.or(later.started_at);
        self.usage.add(&later.usage);
        self.budget = if later.count > 0 { later.budget } else { self.budget };
        self.over_budget_count += later.over_budget_count;
        self.rank_frames(
            later.slowest.iter().map(|frame| SlowFrame { number: offset + frame.number, ..*frame }),
        );
        for (&key, count) in &later.histogram {
            *self.histogram.entry(key).or_default() += count;
        }
        later.buckets.iter().for_each(|&bucket| self.append_bucket(bucket));
    }

    fn rank_frames(&mut self, frames: impl IntoIterator<Item = SlowFrame>) {
        self.slowest.extend(frames);
        self.slowest.sort_by_key(|frame| Reverse(frame.busy_time));
        self.slowest.truncate(MAX_SLOW_FRAMES);
    }

    fn append_bucket(&mut self, bucket: FrameBucket) {
        if let Some(last) = self.buckets.last_mut()
            && last.frame_count < 1 << self.bucket_size_log2
        {
            *last = last.merge(bucket);
            return;
        }
        if self.buckets.len() == MAX_BUCKETS {
            self.buckets = self.buckets.as_chunks().0.iter().map(|&[a, b]| a.merge(b)).collect();
            self.bucket_size_log2 += 1;
        }
        self.buckets.push(bucket);
    }

    fn compute_percentile(&self, percent: u64) -> Time {
        let mut remaining = (self.count * percent).div_ceil(100);
        let bucket = self.histogram.iter().find(|&(_, &count)| {
            remaining = remaining.saturating_sub(count);
            remaining == 0
        });
        bucket.map_or(Time::ZERO, |(&bits, _)| Time(f32::from_bits(bits) as i64))
    }

    /// Returns the statistics and the frames' total usage, or `None` if there is no frame.
    pub fn finish(self, end: FrameEnd, has_menu: bool) -> Option<(Frames, Usage)> {
        let frames = Frames {
            end,
            count: self.count,
            budget: self.budget,
            over_budget_count: self.over_budget_count,
            busy_time: self.usage.sum_timings().busy,
            elapsed: self.elapsed,
            started_at: self.started_at?,
            has_menu,
            median: self.compute_percentile(50),
            percentile_99: self.compute_percentile(99),
            slowest: self.slowest,
            buckets: self.buckets,
        };
        Some((frames, self.usage))
    }
}

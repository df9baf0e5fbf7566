//! The files of one PLAY WAV, FLAC or MP3, played in order.

use super::stream::{FileKind, Stream, Track};
use super::{Frame, Sound};
use crate::{BasicError, Result};

pub(super) struct Playlist {
    kind: FileKind,
    tracks: Vec<Track>,
    current: usize,
    stream: Stream,
}

impl Playlist {
    /// Validates every track now, so that a damaged one is reported at the PLAY statement.
    pub fn new(kind: FileKind, tracks: Vec<Track>) -> Result<Self> {
        let (first, rest) =
            tracks.split_first().ok_or_else(|| BasicError::new("Could not find the file"))?;
        for track in rest {
            Stream::open(kind, track)?;
        }
        let stream = Stream::open(kind, first)?;
        let mut playlist = Self { kind, tracks, current: 0, stream };
        playlist.skip_finished_tracks();
        Ok(playlist)
    }

    pub fn kind(&self) -> FileKind {
        self.kind
    }

    pub fn track_name(&self) -> &str {
        &self.tracks[self.current].name
    }

    pub fn change_track(&mut self, offset: isize) -> Result<()> {
        let new_index = self.current.checked_add_signed(offset);
        if let Some(index) = new_index.filter(|&index| index < self.tracks.len()) {
            self.current = index;
            self.stream = Stream::open(self.kind, &self.tracks[index])?;
            self.skip_finished_tracks();
        }
        Ok(())
    }

    fn skip_finished_tracks(&mut self) {
        while self.stream.is_finished() && self.current + 1 < self.tracks.len() {
            self.current += 1;
            // A file that has been overwritten since validation is skipped.
            if let Ok(stream) = Stream::open(self.kind, &self.tracks[self.current]) {
                self.stream = stream;
            }
        }
    }

    /// Plays `frames` frames in chunks that never cross the end of a track.
    fn play(&mut self, frames: u64, mut play: impl FnMut(&mut Stream, u64, u64)) {
        let mut played_frames = 0;
        while played_frames < frames && !self.is_finished() {
            let chunk_frames =
                self.min_remaining_frames().unwrap_or(frames).min(frames - played_frames);
            play(&mut self.stream, played_frames, chunk_frames);
            played_frames += chunk_frames;
            self.skip_finished_tracks();
        }
    }
}

impl Sound for Playlist {
    fn render(&mut self, out: &mut [Frame]) {
        self.play(out.len() as u64, |stream, start, frames| {
            stream.render(&mut out[start as usize..][..frames as usize]);
        });
    }

    fn skip(&mut self, frames: u64) {
        self.play(frames, |stream, _, frames| stream.skip(frames));
    }

    fn min_remaining_frames(&self) -> Option<u64> {
        self.stream.min_remaining_frames()
    }
}

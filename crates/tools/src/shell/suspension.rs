//! Keeps a stopped program's screen, sound and keyboard apart from the prompt's.
//!
//! A board resets them when it returns to the prompt. Here the prompt gets devices of its own
//! instead, which look the same, so that CONTINUE finds the program's as they were.

use std::mem;

use mmbasic_cmm2::audio::Mixer;
use mmbasic_cmm2::input::ByteQueue;
use mmbasic_cmm2::video::{Depth, Mode, PageId, Video};
use mmbasic_interp::StoppedProgram;

use super::console::move_cursor;

/// The devices of a stopped program.
pub struct SuspendedDevices {
    video: Video,
    mixer: Mixer,
    /// Whether the mixer was playing, and so has been paused here.
    was_playing: bool,
    queue: ByteQueue,
    prints_to_screen: bool,
}

/// The prompt's screen, while a continued program runs.
pub struct PromptScreen {
    video: Video,
    /// The revision of the program's screen when it continued.
    program_revision: u64,
}

impl SuspendedDevices {
    /// Gives the prompt its own devices. Its screen shows the program's picture if that is in the
    /// prompt's mode and is newer than `previous_screen`.
    pub fn suspend(stopped: &mut StoppedProgram, previous_screen: Option<PromptScreen>) -> Self {
        let (board, prints_to_screen) = (stopped.board(), stopped.replace_screen_output(true));
        let now = stopped.now();
        let machine = stopped.machine_mut();
        let video = &mut machine.video;
        let is_prompt_mode = video.mode() == Mode::DEFAULT && video.depth() == Depth::Eight;
        let prompt_video = match previous_screen {
            Some(screen) if !is_prompt_mode || screen.program_revision == video.revision() => {
                screen.video
            }
            _ => {
                let mut prompt_video = Video::new(board);
                if is_prompt_mode && let Ok(page) = video.page(PageId::Number(0)) {
                    prompt_video.surface().copy(&video.view(page), page.bounds(), 0, 0);
                    move_cursor(&mut prompt_video, video.text_position());
                }
                prompt_video
            }
        };
        let mut mixer = mem::take(&mut machine.mixer);
        machine.mixer.advance(now, None);
        Self {
            video: mem::replace(video, prompt_video),
            was_playing: mixer.pause().is_ok(),
            mixer,
            queue: mem::take(&mut machine.input.queue),
            prints_to_screen,
        }
    }

    /// Gives the program its devices back.
    pub fn resume(mut self, stopped: &mut StoppedProgram) -> PromptScreen {
        stopped.replace_screen_output(self.prints_to_screen);
        self.mixer.advance(stopped.now(), None);
        if self.was_playing {
            // It cannot fail after a pause.
            let _ = self.mixer.resume();
        }
        let machine = stopped.machine_mut();
        (machine.mixer, machine.input.queue) = (self.mixer, self.queue);
        let program_revision = self.video.revision();
        PromptScreen { video: mem::replace(&mut machine.video, self.video), program_revision }
    }
}

/// Restores the screen mode and stops the sound, as a board does when a program ends or a typed
/// line fails.
pub fn reset_devices(stopped: &mut StoppedProgram) {
    stopped.replace_screen_output(true);
    let machine = stopped.machine_mut();
    machine.video.reset();
    machine.video.clear_fonts();
    machine.mixer.stop();
}

//! Control and status of the sound that is playing.

use super::{SECTION, set_end_handler};
use crate::prelude::*;

builtins!(
    /// Stops all sound and frees the output. If a WAV, FLAC or MP3 file was playing, its handler is
    /// then called. No other handler is.
    ///
    ///     PLAY TONE 440, 440
    ///     PLAY STOP
    ///     PRINT MM.INFO(SOUND)  ' Prints OFF
    #[command("PLAY STOP", "PLAY CLOSE")]
    fn stop_sound(vm: &mut Vm) {
        if !vm.mixer().stop_with_completion() {
            set_end_handler(vm, None);
        }
    }

    /// Pauses the sound that is playing, unless it is speech, until PLAY RESUME.
    #[command("PLAY PAUSE")]
    fn pause_sound(vm: &mut Vm) -> Result<()> {
        Ok(vm.mixer().pause()?)
    }

    /// Resumes the sound that PLAY PAUSE paused.
    #[command("PLAY RESUME")]
    fn resume_sound(vm: &mut Vm) -> Result<()> {
        Ok(vm.mixer().resume()?)
    }

    /// Skips to the next file of the directory that is playing, if there is one.
    #[command("PLAY NEXT")]
    fn play_next_track(vm: &mut Vm) -> Result<()> {
        Ok(vm.mixer().change_track(1)?)
    }

    /// Returns to the previous file of the directory that is playing, if there is one.
    #[command("PLAY PREVIOUS")]
    fn play_previous_track(vm: &mut Vm) -> Result<()> {
        Ok(vm.mixer().change_track(-1)?)
    }

    /// Sets the `left` and `right` volume, from 0 to 100, of everything but PLAY SOUND. An omitted
    /// side is unchanged.
    #[command("PLAY VOLUME [left] [, right]")]
    fn set_volume(
        vm: &mut Vm,
        left: Option<IntInRange<0, 100>>,
        right: Option<IntInRange<0, 100>>,
    ) -> Result<()> {
        if left.or(right).is_none() {
            fail!("Argument count");
        }
        for (volume, requested) in vm.mixer().volume.iter_mut().zip([left, right]) {
            *volume = requested.map_or(*volume, |requested| requested.0 as u8);
        }
        Ok(())
    }

    /// Returns the state of the sound output: `OFF`, `PAUSED`, `TONE`, `SOUND`, `WAV`, `FLAC`,
    /// `MP3`, `MODFILE`, `TTS` or `DAC`. Starting one kind of sound while another plays is an
    /// error.
    ///
    ///     PLAY TONE 440, 440
    ///     PRINT MM.INFO(SOUND)  ' Prints TONE
    #[function("MM.INFO(SOUND)")]
    fn get_sound_status(vm: &mut Vm) -> &'static str {
        vm.mixer().status()
    }

    /// Returns the name of the WAV, FLAC or MP3 file that is playing, or `OFF`.
    #[function("MM.INFO(TRACK)")]
    fn get_track_name(vm: &mut Vm) -> String {
        vm.mixer().track().unwrap_or("OFF").to_owned()
    }

    /// Returns 1 while a PLAY MODSAMPLE is playing on `channel`, from 1 to 4, and otherwise 0.
    ///
    ///     PLAY MODFILE "song.mod"
    ///     PLAY MODSAMPLE 1, 4
    ///     PRINT MM.INFO(SAMPLE PLAYING 4)  ' Prints 1
    #[function("MM.INFO(SAMPLE PLAYING channel)")]
    fn is_sample_playing(vm: &mut Vm, channel: IntInRange<1, 4>) -> bool {
        vm.mixer().is_sample_playing(channel.index() - 1)
    }
);

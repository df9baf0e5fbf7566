//! Playback of files: WAV, FLAC, MP3 and MOD, and the samples and effects that play over a module.

use mmbasic_cmm2::audio::{FileKind, Module, Track};
use mmbasic_cmm2::card::{EntryFilter, SdCard, with_default_extension};

use super::{SECTION, set_end_handler};
use crate::prelude::*;

const MAX_TRACKS: usize = 20;
const MODULE_RATES: [i64; 5] = [8_000, 16_000, 22_050, 44_100, 48_000];

fn open_track(card: &SdCard, name: &[u8], kind: FileKind) -> Result<Track> {
    let name = with_default_extension(name, kind.name());
    Ok(Track { file: card.open_to_read(&name)?, name: String::from_utf8_lossy(&name).into() })
}

/// Opens the file `name`, or the files of this `kind` in the directory `name`.
fn open_tracks(card: &SdCard, name: &[u8], kind: FileKind) -> Result<Vec<Track>> {
    let directory = if name.is_empty() { b"." } else { name };
    if !card.find_entry(directory).is_some_and(|entry| entry.is_dir) {
        return Ok(vec![open_track(card, name, kind)?]);
    }
    let separator: &[u8] = if name.is_empty() || name.ends_with(b"/") { b"" } else { b"/" };
    let path = |file: &[u8]| [name, separator, file].concat();
    let files =
        card.list_names(&path(format!("*.{}", kind.name()).as_bytes()), EntryFilter::Files)?;
    files.iter().take(MAX_TRACKS).map(|file| open_track(card, &path(file), kind)).collect()
}

fn play_files(vm: &mut Vm, kind: FileKind, name: &[u8], handler: Option<Interrupt>) -> Result<()> {
    vm.mixer().check_free()?;
    let tracks = open_tracks(&vm.machine.card, name, kind)?;
    vm.mixer().play_files(kind, tracks)?;
    set_end_handler(vm, handler);
    Ok(())
}

builtins!(
    #![missing_arguments("Argument count")]

    /// Starts playing the WAV file `file$`, of up to 96 kHz, or the first 20 in a directory of that
    /// name. `handler` is called at the end, when the output is free again.
    ///
    ///     PLAY WAV "beep.wav"
    ///     DO : LOOP UNTIL MM.INFO(SOUND) = "OFF"
    #[command("PLAY WAV file$ [, handler]")]
    fn play_wav(vm: &mut Vm, file: InlineString, handler: Option<Interrupt>) -> Result<()> {
        play_files(vm, FileKind::Wav, &file, handler)
    }

    /// Starts playing the FLAC file `file$`, or the first 20 in a directory of that name. `handler`
    /// is called at the end, when the output is free again.
    #[command("PLAY FLAC file$ [, handler]")]
    fn play_flac(vm: &mut Vm, file: InlineString, handler: Option<Interrupt>) -> Result<()> {
        play_files(vm, FileKind::Flac, &file, handler)
    }

    /// Starts playing the MP3 file `file$`, or the first 20 in a directory of that name. `handler`
    /// is called at the end, when the output is free again.
    #[command("PLAY MP3 file$ [, handler]")]
    fn play_mp3(vm: &mut Vm, file: InlineString, handler: Option<Interrupt>) -> Result<()> {
        play_files(vm, FileKind::Mp3, &file, handler)
    }

    /// Starts playing the ProTracker module `file$` in a loop. `rate`, by default 44100, is the
    /// sample rate that the files of PLAY EFFECT must have.
    ///
    ///     PLAY MODFILE "song.mod"
    ///     PRINT MM.INFO(SOUND)  ' Prints MODFILE
    #[command("PLAY MODFILE file$ [, rate]")]
    #[missing_arguments("Syntax")]
    fn play_module(vm: &mut Vm, file: InlineString, rate: Option<i64>) -> Result<()> {
        vm.mixer().check_free()?;
        let file = with_default_extension(&file, "MOD");
        let module = Module::parse(&String::from_utf8_lossy(&file), &vm.machine.card.read(&file)?)?;
        let rate = rate.unwrap_or(44_100);
        if !MODULE_RATES.contains(&rate) {
            fail!("Valid rates are 8000, 16000, 22050, 44100, 48000");
        }
        vm.mixer().play_module(module, rate as u32)?;
        set_end_handler(vm, None);
        Ok(())
    }

    /// Plays `sample`, from 1 to 32, of the current module once over it, on extra `channel` 1 to 4.
    /// `volume` is up to 64, the default, and `rate` is in samples a second, by default 16000.
    ///
    ///     PLAY MODFILE "song.mod"
    ///     PLAY MODSAMPLE 1, 4, 32
    #[command("PLAY MODSAMPLE sample, channel [, volume] [, rate]")]
    fn play_module_sample(
        vm: &mut Vm,
        sample: IntInRange<1, 32>,
        channel: IntInRange<1, 4>,
        volume: Option<IntInRange<0, 64>>,
        rate: Option<IntInRange<150, 500_000>>,
    ) -> Result<()> {
        let volume = volume.map_or(64, |volume| volume.0 as u8);
        let rate = rate.map_or(16_000, |rate| rate.0 as u32);
        Ok(vm.mixer().play_sample(sample.index() - 1, channel.index() - 1, volume, rate)?)
    }

    /// Plays the WAV file `file$` over the current module, replacing any earlier effect. Its sample
    /// rate must be the one given to PLAY MODFILE. `handler` is called at its end.
    ///
    ///     PLAY MODFILE "song.mod", 8000
    ///     PLAY EFFECT "beep.wav"
    #[command("PLAY EFFECT file$ [, handler]")]
    fn play_effect(vm: &mut Vm, file: InlineString, handler: Option<Interrupt>) -> Result<()> {
        vm.mixer().effect_rate()?;
        let track = open_track(&vm.machine.card, &file, FileKind::Wav)?;
        vm.mixer().play_effect(&track)?;
        set_end_handler(vm, handler);
        Ok(())
    }
);

//! Synthesised sound: tones, waveform voices and speech.

use mmbasic_cmm2::audio::{Side, Speech, SpeechVoice, Wave};

use super::{SECTION, set_end_handler};
use crate::prelude::*;

type Setting = Option<IntInRange<1, 255>>;

fn make_speech_voice([speed, pitch, mouth, throat]: [Setting; 4]) -> SpeechVoice {
    let default = SpeechVoice::default();
    let or_default = |setting: Setting, default| setting.map_or(default, |setting| setting.0 as u8);
    SpeechVoice {
        speed: or_default(speed, default.speed),
        pitch: or_default(pitch, default.pitch),
        mouth: or_default(mouth, default.mouth),
        throat: or_default(throat, default.throat),
    }
}

fn play_speech(vm: &mut Vm, speech: Speech, handler: Option<Interrupt>) -> Result<()> {
    vm.mixer().play_speech(speech)?;
    set_end_handler(vm, handler);
    Ok(())
}

/// Returns the upper-case letter that `argument` is, either bare or as a string expression.
fn evaluate_letter(vm: &mut Vm, argument: &Lazy) -> Result<Option<u8>> {
    let single_letter =
        |text: &[u8]| if let [letter] = text { Some(letter.to_ascii_uppercase()) } else { None };
    Ok(if argument.contains(['"', '$']) {
        single_letter(&argument.eval_string(vm)?)
    } else {
        single_letter(argument.as_bytes())
    })
}

builtins!(
    /// Starts sine waves at the frequencies `left` and `right`, up to 20000 Hz, and returns at
    /// once. They last for `milliseconds`, after which `handler` is called, or else until PLAY
    /// STOP.
    ///
    ///     PLAY TONE 440, 440, 100
    ///     PAUSE 100
    #[command("PLAY TONE left, right [, milliseconds [, handler]]")]
    #[missing_arguments("Argument count")]
    fn play_tone(
        vm: &mut Vm,
        left: f64,
        right: f64,
        milliseconds: Option<IntInRange<0, 0x7FFF_FFFF>>,
        handler: Option<Interrupt>,
    ) -> Result<()> {
        let duration = milliseconds.map(|milliseconds| Time::from_millis(milliseconds.0));
        vm.mixer().play_tone([left, right], duration)?;
        if duration != Some(Time::ZERO) {
            set_end_handler(vm, handler);
        }
        Ok(())
    }

    /// Sets `voice`, from 1 to 4, to sound at `frequency` until it is changed. `side` is L, R or B
    /// (both). `wave` is S (sine), Q (square), T (triangle), W (sawtooth), P (periodic noise), N
    /// (white noise, where a higher frequency is deeper) or O (off). `volume` is from 0 to 25, the
    /// default.
    ///
    ///     PLAY SOUND 1, B, Q, 220, 10
    ///     PAUSE 100
    ///     PLAY SOUND 1, B, O
    #[command("PLAY SOUND voice, side, wave [, frequency [, volume]]")]
    #[missing_arguments("Argument count")]
    fn play_waveform(
        vm: &mut Vm,
        voice: IntInRange<1, 4>,
        side: Lazy,
        wave: Lazy,
        frequency: Option<f64>,
        volume: Option<IntInRange<0, 25>>,
    ) -> Result<()> {
        let side = match evaluate_letter(vm, &side)? {
            Some(b'L') => Side::Left,
            Some(b'R') => Side::Right,
            Some(b'B') => Side::Both,
            _ => fail!("Position must be L, R, or B"),
        };
        let wave = match evaluate_letter(vm, &wave)? {
            Some(b'S') => Wave::Sine,
            Some(b'Q') => Wave::Square,
            Some(b'T') => Wave::Triangle,
            Some(b'W') => Wave::Sawtooth,
            Some(b'P') => Wave::PeriodicNoise,
            Some(b'N') => Wave::WhiteNoise,
            _ => Wave::Off,
        };
        let Some(frequency) = frequency.or((wave == Wave::Off).then_some(1.0)) else {
            fail!("Argument count")
        };
        let volume = volume.map_or(25, |volume| volume.0 as u8);
        Ok(vm.mixer().play_sound(voice.index() - 1, side, wave, frequency, volume)?)
    }

    /// Speaks the English `text$`. `speed`, `pitch`, `mouth` and `throat` are from 1 to 255, by
    /// default 72, 64, 128 and 128. A higher `speed` is slower and a higher `pitch` deeper.
    /// `handler` is called at the end.
    ///
    ///     PLAY TTS "Ready"
    ///     DO : LOOP UNTIL MM.INFO(SOUND) = "OFF"
    #[command("PLAY TTS text$ [, speed] [, pitch] [, mouth] [, throat] [, handler]")]
    fn speak_english(
        vm: &mut Vm,
        text: InlineString,
        speed: Setting,
        pitch: Setting,
        mouth: Setting,
        throat: Setting,
        handler: Option<Interrupt>,
    ) -> Result<()> {
        play_speech(
            vm,
            Speech::from_english(&text, make_speech_voice([speed, pitch, mouth, throat]))?,
            handler,
        )
    }

    /// Speaks the phonemes in `text$`, such as `"/HEHLOW4 WERLD."`. A digit from 1 (most) to 8
    /// stresses a vowel. `speed`, `pitch`, `mouth` and `throat` are from 1 to 255, by default 72,
    /// 64, 128 and 128. `handler` is called at the end.
    #[command("PLAY TTS PHONETIC text$ [, speed] [, pitch] [, mouth] [, throat] [, handler]")]
    fn speak_phonemes(
        vm: &mut Vm,
        text: InlineString,
        speed: Setting,
        pitch: Setting,
        mouth: Setting,
        throat: Setting,
        handler: Option<Interrupt>,
    ) -> Result<()> {
        play_speech(
            vm,
            Speech::from_phonetic(&text, make_speech_voice([speed, pitch, mouth, throat]))?,
            handler,
        )
    }
);

//! Measurements of the mixer's output.

use super::*;
use mmbasic_vfs::{FileSystem, MemoryFileSystem, OpenMode};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::f64::consts::TAU;

fn ms(millis: i64) -> Time {
    Time::from_millis(millis)
}

/// Renders up to `millis`, and returns the left channel in -1 to 1.
fn render_left_channel(mixer: &mut Mixer, millis: i64) -> Vec<f64> {
    let mut samples = Vec::new();
    mixer.advance(ms(millis), Some(&mut samples));
    samples.iter().step_by(2).map(|&sample| f64::from(sample) / 32767.0).collect()
}

/// The amplitude of one frequency.
fn measure_amplitude(samples: &[f64], hertz: f64) -> f64 {
    let (mut real, mut imaginary) = (0.0, 0.0);
    for (index, sample) in samples.iter().enumerate() {
        let angle = TAU * hertz * index as f64 / f64::from(SAMPLE_RATE);
        (real, imaginary) = (real + sample * angle.cos(), imaginary + sample * angle.sin());
    }
    2.0 * real.hypot(imaginary) / samples.len() as f64
}

#[track_caller]
fn assert_near(value: f64, expected: f64) {
    assert!((value - expected).abs() < 0.02, "{value} is not near {expected}");
}

/// Follows the mixer's events until its sound completes.
fn run_to_completion(mut mixer: Mixer, mut sink: Option<&mut Vec<i16>>) -> Time {
    loop {
        let deadline = mixer.next_event().expect("the sound ends");
        mixer.advance(deadline, sink.as_deref_mut());
        if mixer.take_completion() {
            return deadline;
        }
    }
}

/// One cycle of a sine wave, in bytes.
fn generate_sine_cycle(length: usize) -> impl Iterator<Item = i8> + Clone {
    (0..length).map(move |n| (127.0 * (TAU * n as f64 / length as f64).sin()) as i8)
}

/// An 8-bit mono file of a 500 Hz sine wave.
fn encode_wav(rate: u32, millis: u32) -> Vec<u8> {
    let length = rate * millis / 1000;
    let mut bytes = b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0".to_vec();
    bytes.extend([rate.to_le_bytes(), rate.to_le_bytes(), [1, 0, 8, 0], *b"data"].concat());
    bytes.extend(length.to_le_bytes());
    let wave = generate_sine_cycle(rate as usize / 500).cycle().take(length as usize);
    bytes.extend(wave.map(|level| level as u8 ^ 0x80));
    bytes
}

fn open_track(name: &str, bytes: &[u8]) -> Track {
    let file_system = MemoryFileSystem::with_files([(name, bytes)]).unwrap();
    let file = file_system.open(name.as_ref(), OpenMode::Read).unwrap();
    Track { name: name.into(), file }
}

/// A song whose last channel holds a looped 32-byte sine at period 428, which is 259 Hz, with
/// `effect` on that row. The second sample is 500 cycles of a 16-byte sine.
fn encode_module(signature: &[u8; 4], channels: usize, effect: [u8; 2]) -> Vec<u8> {
    let mut bytes = vec![0; 1084 + 64 * channels * 4];
    bytes[42..50].copy_from_slice(&[0, 16, 0, 64, 0, 0, 0, 16]);
    bytes[72..76].copy_from_slice(&[0x0f, 0xa0, 0, 64]);
    bytes[950] = 1;
    bytes[1080..1084].copy_from_slice(signature);
    bytes[1080 + channels * 4..][..4].copy_from_slice(&[1, 0xac, 0x10 | effect[0], effect[1]]);
    bytes.extend(
        generate_sine_cycle(32)
            .chain(generate_sine_cycle(16).cycle().take(8000))
            .map(|level| level as u8),
    );
    bytes
}

fn start_module(bytes: &[u8]) -> Mixer {
    let mut mixer = Mixer::default();
    mixer.play_module(Module::parse("song.mod", bytes).unwrap(), 16_000).unwrap();
    mixer
}

#[test]
fn a_440_hz_tone_measures_440_hz() {
    let mut mixer = Mixer::default();
    mixer.play_tone([440.0, 880.0], None).unwrap();
    let samples = render_left_channel(&mut mixer, 1000);
    assert_eq!(samples.len(), 44_100);
    assert_near(measure_amplitude(&samples, 440.0), 0.93);
    for absent in [439.0, 441.0, 880.0] {
        assert_near(measure_amplitude(&samples, absent), 0.0);
    }
    mixer.volume[0] = 50;
    assert_near(measure_amplitude(&render_left_channel(&mut mixer, 2000), 440.0), 0.93 * 0.33);
}

#[test]
fn a_tone_finishes_its_cycle_and_waits_while_paused() {
    let mut mixer = Mixer::default();
    mixer.play_tone([100.0; 2], Some(ms(25))).unwrap();
    mixer.pause().unwrap();
    assert!(render_left_channel(&mut mixer, 100).iter().all(|&sample| sample == 0.0));
    mixer.resume().unwrap();
    assert_eq!(run_to_completion(mixer, None), ms(130));
}

#[test]
fn each_wave_has_its_textbook_harmonics() {
    let peak = 0.93 * 0.245;
    for (wave, harmonics) in [
        (Wave::Sine, [1.0, 0.0, 0.0]),
        (Wave::Square, [1.273, 0.0, 0.424]),
        (Wave::Triangle, [0.811, 0.0, 0.090]),
        (Wave::Sawtooth, [0.637, 0.637 / 2.0, 0.637 / 3.0]),
    ] {
        let mut mixer = Mixer::default();
        mixer.play_sound(0, Side::Left, wave, 200.0, 25).unwrap();
        mixer.play_sound(0, Side::Right, Wave::WhiteNoise, 3.0, 25).unwrap();
        let samples = render_left_channel(&mut mixer, 100);
        for (hertz, expected) in [200.0, 400.0, 600.0].into_iter().zip(harmonics) {
            assert_near(measure_amplitude(&samples, hertz) / peak, expected);
        }
    }
}

#[test]
fn tracks_play_in_order_with_or_without_a_sink() {
    let start = || {
        let tracks = [8_000, 48_000].map(|rate| open_track("a.wav", &encode_wav(rate, 300)));
        let mut mixer = Mixer::default();
        mixer.play_files(FileKind::Wav, tracks.into()).unwrap();
        mixer
    };
    assert_eq!(run_to_completion(start(), None), ms(600));
    assert_eq!(run_to_completion(start(), Some(&mut Vec::new())), ms(600));
    let mut mixer = start();
    for until in [300, 600] {
        assert_near(measure_amplitude(&render_left_channel(&mut mixer, until), 500.0), 0.98);
    }
    assert_eq!(mixer.status(), "OFF");
}

#[test]
fn a_module_a_sample_and_an_effect_are_mixed() {
    let mut mixer = start_module(&encode_module(b"M.K.", 4, [0, 0]));
    mixer.play_sample(1, 0, 64, 16_000).unwrap();
    mixer.play_effect(&open_track("a.wav", &encode_wav(16_000, 500))).unwrap();
    for (until, sample, effect) in [(499, 0.187, 0.5), (1000, 0.0, 0.0)] {
        let samples = render_left_channel(&mut mixer, until);
        assert_near(measure_amplitude(&samples, 259.0), 0.125);
        assert_near(measure_amplitude(&samples, 1000.0), sample);
        assert_near(measure_amplitude(&samples, 500.0), effect);
        assert_eq!(mixer.is_sample_playing(0), sample > 0.0);
        assert_eq!(mixer.take_completion(), effect == 0.0);
    }
}

#[test]
fn the_fourteenth_channel_plays() {
    let mut mixer = start_module(&encode_module(b"14CH", 14, [0, 0]));
    assert!(measure_amplitude(&render_left_channel(&mut mixer, 500), 259.0) > 0.03);
}

#[test]
fn effects_change_pitch_and_volume() {
    // Five ticks of sliding by 20 leave period 328; five of fading by 8 leave volume 24.
    for (effect, hertz, level) in [([1, 20], 337.9, 1.0), ([0xa, 8], 259.0, 0.375)] {
        let mut mixer = start_module(&encode_module(b"M.K.", 4, effect));
        render_left_channel(&mut mixer, 120);
        assert_near(measure_amplitude(&render_left_channel(&mut mixer, 620), hertz) / 0.124, level);
    }
}

/// Returns the left channel of a four-channel module from `start` to 900 ms. `rows` are the sample,
/// period and effect of the last channel's first rows, each 120 ms long. Sample 3 is a looped
/// 16-byte sine.
fn render_rows(rows: &[(u8, u16, u16)], start: i64) -> Vec<f64> {
    let mut bytes = encode_module(b"M.K.", 4, [0, 0]);
    bytes[102..110].copy_from_slice(&[0, 8, 0, 64, 0, 0, 0, 8]);
    bytes.extend(generate_sine_cycle(16).map(|level| level as u8));
    for (row, &(sample, period, effect)) in rows.iter().enumerate() {
        let note = u32::from(period) << 16 | u32::from(sample) << 12 | u32::from(effect);
        bytes[1096 + row * 16..][..4].copy_from_slice(&note.to_be_bytes());
    }
    let mut mixer = start_module(&bytes);
    render_left_channel(&mut mixer, start);
    render_left_channel(&mut mixer, 900)
}

/// Asserts that `samples` are a full-volume sine of `cycle_length` bytes played at `period`.
#[track_caller]
fn assert_pitch(samples: &[f64], period: f64, cycle_length: f64) {
    assert_near(measure_amplitude(samples, 3_546_895.0 / period / cycle_length) / 0.124, 1.0);
}

#[test]
fn a_slide_stops_at_the_amigas_limits() {
    assert_pitch(&render_rows(&[(1, 428, 0x1FF)], 120), 113.0, 32.0);
    assert_pitch(&render_rows(&[(1, 120, 0xE1F)], 120), 113.0, 32.0);
    assert_pitch(&render_rows(&[(1, 850, 0xE2F)], 120), 856.0, 32.0);
    assert_pitch(&render_rows(&[(1, 850, 0x20A)], 120), 900.0, 32.0);
}

#[test]
fn a_finished_tone_portamento_clears_its_target() {
    let rows = [(1, 428, 0), (0, 320, 0x3FF), (0, 214, 0), (0, 0, 0x300)];
    assert_pitch(&render_rows(&rows, 480), 214.0, 32.0);
}

#[test]
fn a_sample_number_without_a_note_swaps_the_loop() {
    assert_pitch(&render_rows(&[(1, 428, 0), (3, 0, 0)], 130), 428.0, 16.0);
    assert_pitch(&render_rows(&[(1, 428, 0), (3, 400, 0x3FF)], 240), 400.0, 16.0);
    // Sample 2 has no loop, and sample 3 has no note to continue.
    for rows in [[(1, 428, 0), (2, 0, 0)], [(0, 0, 0), (3, 0, 0)]] {
        assert!(render_rows(&rows, 130).iter().all(|&level| level == 0.0));
    }
}

#[test]
fn a_wav_plays_with_surplus_format_bytes_and_damaged_metadata() {
    for surplus in [1, 2, 4, 24, 100] {
        let mut bytes = encode_wav(8_000, 300);
        bytes[16] += surplus;
        let padding = vec![0; usize::from(surplus).next_multiple_of(2)];
        bytes.splice(36..36, [&padding[..], b"LIST\x01\0\0\0x\0"].concat());
        let mut mixer = Mixer::default();
        mixer.play_files(FileKind::Wav, vec![open_track("a.wav", &bytes)]).unwrap();
        assert_near(measure_amplitude(&render_left_channel(&mut mixer, 300), 500.0), 0.98);
    }
}

#[test]
fn vowels_have_their_formants() {
    let vowel = |text: &str| {
        let mut mixer = Mixer::default();
        let voice = SpeechVoice { pitch: 74, ..Default::default() };
        mixer
            .play_speech(Speech::from_phonetic(text.repeat(5).as_bytes(), voice).unwrap())
            .unwrap();
        render_left_channel(&mut mixer, 500)
    };
    let (ee, ah) = (vowel("IY"), vowel("AA"));
    assert!(measure_amplitude(&ah, 700.0) > 5.0 * measure_amplitude(&ee, 700.0));
    assert!(measure_amplitude(&ee, 2300.0) > 2.0 * measure_amplitude(&ah, 2300.0));
}

#[test]
fn speech_ends_at_the_same_time_with_or_without_a_sink() {
    let start = || {
        let mut mixer = Mixer::default();
        mixer
            .play_speech(Speech::from_english(b"Game over", SpeechVoice::default()).unwrap())
            .unwrap();
        mixer
    };
    let end = run_to_completion(start(), None);
    assert!(ms(500) < end && end < ms(1500));
    assert_eq!(run_to_completion(start(), Some(&mut Vec::new())), end);
}

#[test]
fn a_damaged_file_is_named() {
    let error =
        Mixer::default().play_files(FileKind::Flac, vec![open_track("x.flac", b"not a sound")]);
    assert_eq!(error.unwrap_err().message(), "Invalid FLAC file: x.flac");
    let error = Module::parse("x.mod", &[b'x'; 5000]).unwrap_err();
    assert_eq!(error.message(), "Invalid MOD file: x.mod");
}

fn corrupt_bytes(mut bytes: Vec<u8>, changes: Vec<(usize, u8)>, length: usize) -> Vec<u8> {
    changes.into_iter().for_each(|(index, byte)| bytes[index] = byte);
    bytes.truncate(length);
    bytes
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_damaged_module_plays_or_is_named(
        changes in prop::collection::vec((prop_oneof![20..80usize, 1078..1200usize], any::<u8>()), 0..90),
        length in 0..20_000usize,
    ) {
        let bytes = corrupt_bytes(encode_module(b"M.K.", 4, [0xf, 2]), changes, length);
        match Module::parse("x.mod", &bytes) {
            Ok(_) => prop_assert_eq!(render_left_channel(&mut start_module(&bytes), 300).len(), 13_230),
            Err(error) => prop_assert!(error.message().contains("x.mod")),
        }
    }

    #[test]
    fn a_damaged_wav_plays_or_is_refused(
        changes in prop::collection::vec((0..44usize, prop_oneof![Just(0), any::<u8>()]), 0..4),
        length in 0..2_000usize,
    ) {
        let mut mixer = Mixer::default();
        let bytes = corrupt_bytes(encode_wav(8_000, 100), changes, length);
        match mixer.play_files(FileKind::Wav, vec![open_track("x.wav", &bytes)]) {
            Ok(()) => prop_assert_eq!(render_left_channel(&mut mixer, 200).len(), 8_820),
            Err(error) => prop_assert!(["x.wav", "96KHz"].iter().any(|s| error.message().contains(s))),
        }
    }
}

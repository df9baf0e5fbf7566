//! `--screenshot`, `--record` and `--wav`.

use std::fs::File;

use crate::TestDirectory;

#[test]
fn the_screenshot_has_the_modes_pixels_even_after_an_error() {
    let directory =
        TestDirectory::with_program("MODE 7, 16 : PIXEL 3, 4, RGB(RED) : ERROR \"stop\"");
    directory.run("--headless --screenshot a.png x.bas").assert_status(1);
    let image = image::open(directory.path("a.png")).unwrap().into_rgb8();
    assert_eq!(image.dimensions(), (320, 240));
    assert_eq!([image[(3, 4)].0, image[(4, 4)].0], [[255, 0, 0], [0, 0, 0]]);
}

#[test]
fn the_animation_holds_each_change_for_as_long_as_it_was_shown() {
    let directory = TestDirectory::with_program(
        "MODE 7 : PIXEL 1, 1, RGB(RED) : PAUSE 500\n\
         BOX 10, 20, 4, 2, 1, RGB(GREEN) : PAUSE 2000",
    );
    directory.run("--headless --record a.gif x.bas").assert_status(0);
    let decoder = gif::Decoder::new(File::open(directory.path("a.gif")).unwrap()).unwrap();
    assert_eq!((decoder.width(), decoder.height()), (320, 240));
    let frames: Vec<_> = decoder.into_iter().map(Result::unwrap).collect();
    let [_, second] = &frames[..] else { panic!("{} frames", frames.len()) };
    assert_eq!((second.left, second.top, second.width, second.height), (10, 20, 4, 2));
    assert_eq!(second.palette.as_ref().unwrap()[..3], [0, 255, 0]);
    // A change is seen at the next blanking, up to 1/75 s late.
    assert!((198..=200).contains(&second.delay), "{}", second.delay);
}

#[test]
fn the_wav_has_the_tone_where_it_was_played_and_silence_around_it() {
    let directory =
        TestDirectory::with_program("PAUSE 1000 : PLAY TONE 440, 440, 1000 : PAUSE 2000");
    directory.run("--headless --wav a.wav x.bas").assert_status(0);
    let wav = hound::WavReader::open(directory.path("a.wav")).unwrap();
    let left: Vec<i16> = wav.into_samples().step_by(2).map(Result::unwrap).collect();
    assert_eq!(left.len() / 4410, 30);
    let cycles = |second: &[i16]| second.windows(2).filter(|w| w[0] <= 0 && w[1] > 0).count();
    let per_second: Vec<_> =
        left.as_chunks::<44_100>().0.iter().map(|second| cycles(second)).collect();
    assert!(matches!(per_second[..], [0, 439..=441, 0 | 1]), "{per_second:?}");
}

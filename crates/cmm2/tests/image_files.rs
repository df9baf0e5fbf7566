//! Loading image, sprite and font files, both valid and damaged.

use std::io::Cursor;

use image::{Rgb, RgbImage};
use mmbasic_cmm2::video::{Depth, Dither, Image, ImageFormat, Mode, OutputFormat, SpriteId, Video};
use mmbasic_cmm2::{Board, Result, Time};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const FONT: &str = "DefineFont #8\n  01410408\n  18244281\nEnd DefineFont\n";
const SPRITES: &str = "' two sprites\n2, 2, 2\n41\n 7\n\n2\n";

fn encode_image(format: image::ImageFormat) -> Vec<u8> {
    let image = RgbImage::from_fn(16, 8, |x, _| Rgb(if x < 8 { [255, 0, 0] } else { [0, 0, 255] }));
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, format).unwrap();
    file.into_inner()
}

/// Red for 100 ms, then a blue dot that is taken away again, then a green dot beside it.
fn encode_animation() -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder =
        gif::Encoder::new(&mut file, 2, 1, &[255, 0, 0, 0, 0, 255, 0, 255, 0]).unwrap();
    use gif::DisposalMethod::{Keep, Previous};
    for (pixels, dispose) in [([0, 0], Keep), ([1, 3], Previous), ([3, 2], Keep)] {
        let frame = gif::Frame::from_indexed_pixels(2, 1, pixels, Some(3));
        encoder.write_frame(&gif::Frame { delay: 10, dispose, ..frame }).unwrap();
    }
    drop(encoder);
    file
}

fn read_two_pixels(video: &mut Video, step: i32) -> [u32; 2] {
    let view = video.view(video.write_page());
    [view.pixel(0, 0), view.pixel(step, 0)]
}

fn load_file(video: &mut Video, name: &str, file: &[u8]) -> Result<()> {
    let format = match name {
        "a.bmp" => ImageFormat::Bmp,
        "a.png" => ImageFormat::Png,
        "a.jpg" => ImageFormat::Jpeg,
        "a.gif" => return video.play_gif(name, file, (0, None), Time::ZERO),
        "a.fnt" => return video.load_font(name, file),
        _ => return video.load_sprites(name, file, SpriteId::new(1)?),
    };
    video.draw_image(&Image::decode(name, file, format)?, 0, None, 0);
    Ok(())
}

fn create_files() -> [(&'static str, Vec<u8>); 6] {
    [
        ("a.bmp", encode_image(image::ImageFormat::Bmp)),
        ("a.png", encode_image(image::ImageFormat::Png)),
        ("a.jpg", encode_image(image::ImageFormat::Jpeg)),
        ("a.gif", encode_animation()),
        ("a.fnt", FONT.into()),
        ("a.spr", SPRITES.into()),
    ]
}

#[test]
fn each_still_format_draws_its_pixels() {
    for (name, file) in &create_files()[..3] {
        let mut video = Video::new(Board::G2);
        load_file(&mut video, name, file).unwrap();
        assert_eq!(read_two_pixels(&mut video, 15), [0xE0, 0x03], "{name}");
    }
}

#[test]
fn the_content_decides_the_format() {
    let files = create_files();
    for (name, _) in &files[..4] {
        for (_, file) in &files[..4] {
            let mut video = Video::new(Board::G2);
            load_file(&mut video, name, file).unwrap();
            assert_eq!(read_two_pixels(&mut video, 1), [0xE0; 2], "{name}");
        }
    }
}

#[test]
fn a_gif_needs_no_trailer() {
    for ending in [&[][..], &[0, 0], &[0x1A]] {
        let mut file = encode_animation();
        assert_eq!(file.pop(), Some(b';'));
        file.extend(ending);
        let mut video = Video::new(Board::G2);
        load_file(&mut video, "a.gif", &file).unwrap();
        for millis in [100, 200] {
            video.handle_vblank(Time::from_millis(millis));
        }
        assert_eq!(read_two_pixels(&mut video, 1), [0xE0, 0x1C]);
    }
}

/// Returns an image of `width` columns with the 24-bit `colours`, row by row.
fn create_image(width: usize, colours: &[u32]) -> Image {
    let image = RgbImage::from_fn(width as u32, (colours.len() / width) as u32, |x, y| {
        let [_, channels @ ..] = colours[y as usize * width + x as usize].to_be_bytes();
        Rgb(channels)
    });
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, image::ImageFormat::Bmp).unwrap();
    Image::decode("a.bmp", file.get_ref(), ImageFormat::Bmp).unwrap()
}

fn draw_at_32_bits(image: &Image) -> Video {
    let mut video = Video::new(Board::G2);
    video.set_mode(Mode::from_number(7).unwrap(), Depth::ThirtyTwo, 0).unwrap();
    video.draw_image(image, 0, None, 0);
    video
}

fn read_colours(image: &Image) -> Vec<u32> {
    let ((width, height), mut video) = (image.size(), draw_at_32_bits(image));
    let view = video.view(video.write_page());
    (0..height).flat_map(|y| (0..width).map(move |x| view.colour(x, y))).collect()
}

#[test]
fn cropping_and_shrinking_give_the_hand_calculated_pixels() {
    let create = || create_image(3, &[0, 10, 99, 20, 32, 99, 7, 8, 99]);
    assert_eq!(read_colours(&create().crop(1, 2)), [8, 99]);
    assert_eq!(read_colours(&create().shrink(2)), [16, 8]);
    assert_eq!(read_colours(&create().crop(5, 0).shrink(8)), []);
}

#[test]
fn dithering_gives_the_hand_calculated_pixels() {
    // Blue has one bit. Floyd-Steinberg makes the levels 100, 143, 110 and 72, and Atkinson 100,
    // 112, 126 and 141.
    for (mode, expected) in [(0, [0, 255, 0, 0]), (4, [0, 0, 0, 255])] {
        let mut image = create_image(2, &[100; 4]);
        image.dither(Dither::from_mode(mode).unwrap().unwrap());
        assert_eq!(read_colours(&image), expected, "mode {mode}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_saved_image_loads_unchanged(
        width in 1..=320usize,
        colour_count in prop::sample::select(&[1, 2, 16, 17, 256, 257][..]),
        run_length in prop::sample::select(&[1, 3, 300][..]),
    ) {
        let get_colour = |index: usize| (index / run_length % colour_count) as u32 * 0xF1D3;
        let colours: Vec<_> = (0..width * 4).map(get_colour).collect();
        let mut video = draw_at_32_bits(&create_image(width, &colours));
        for format in [OutputFormat::Bmp, OutputFormat::CompressedBmp, OutputFormat::Png] {
            let file = video.encode_image(Some([0, 0, width as i64, 4]), format).unwrap();
            let image = Image::decode("a", &file, ImageFormat::Bmp).unwrap();
            prop_assert_eq!(&read_colours(&image), &colours);
        }
    }
}

#[test]
fn an_animation_keeps_its_delays_and_loops() {
    let mut video = Video::new(Board::G2);
    load_file(&mut video, "a.gif", &encode_animation()).unwrap();
    let expected = [(99, [0xE0, 0xE0]), (105, [0x03, 0xE0]), (200, [0xE0, 0x1C]), (300, [0xE0; 2])];
    for (millis, pixels) in expected {
        video.handle_vblank(Time::from_millis(millis));
        assert_eq!(read_two_pixels(&mut video, 1), pixels, "at {millis} ms");
    }
}

#[test]
fn the_error_for_a_truncated_or_mistyped_file_names_it() {
    for (name, file) in create_files() {
        let kept = if name == "a.spr" { 22 } else { file.len() / 2 };
        for damaged in [&file[..kept], b"", b"PRINT 1\n"] {
            let error = load_file(&mut Video::new(Board::G2), name, damaged).expect_err(name);
            assert!(error.message().contains(name), "{error}");
        }
    }
}

#[test]
fn no_changed_byte_panics() {
    let mut video = Video::new(Board::G2);
    for (name, file) in create_files() {
        for (index, value) in
            (0..file.len().min(200)).flat_map(|index| [(index, 0), (index, b'9'), (index, 255)])
        {
            let mut changed = file.clone();
            changed[index] = value;
            _ = load_file(&mut video, name, &changed);
        }
    }
}

#[test]
fn an_oversized_image_is_rejected_from_its_header() {
    let mut file = encode_image(image::ImageFormat::Bmp);
    file[18..26].copy_from_slice(&[30_000u32.to_le_bytes(); 2].concat());
    let error = load_file(&mut Video::new(Board::G2), "a.bmp", &file).unwrap_err();
    assert_eq!(error.message(), "Cannot load a.bmp: 30000x30000 is over 16777216 pixels");
}

#[test]
fn text_files_load_however_they_were_saved() {
    for line_end in ["\n", "\r\n", "\r"] {
        let saved = |text: &str| format!("\u{FEFF}{}\x1A", text.replace('\n', line_end));
        let mut video = Video::new(Board::G2);
        load_file(&mut video, "a.fnt", saved(&FONT.to_lowercase()).as_bytes()).unwrap();
        let font = video.font_address(8).unwrap();
        assert_eq!(video.bytes_from(font).unwrap()[..8], [8, 4, 0x41, 1, 0x81, 0x42, 0x24, 0x18]);
        load_file(&mut video, "a.spr", saved(SPRITES).as_bytes()).unwrap();
        for (number, pixels) in [(1, [0xE0, 0x03, 0, 0xFF]), (2, [0, 0, 0x1C, 0])] {
            let image = video.sprites().get(SpriteId::new(number).unwrap()).unwrap().image();
            assert_eq!(video.bytes_from(image.address).unwrap()[..4], pixels);
        }
    }
}

//! Showing pictures and playing sounds from the file manager.

use mmbasic_cmm2::audio::{FileKind, Module, SAMPLE_RATE, Track};
use mmbasic_cmm2::video::{Depth, Image, ImageFormat, Mode};
use mmbasic_interp::StoppedProgram;

use crate::shell::frontend::Failure;
use crate::shell::full_screen::{FullScreen, Message};
use crate::shell::has_extension;

fn find_image_format(name: &[u8]) -> Option<ImageFormat> {
    let formats = [ImageFormat::Bmp, ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Gif];
    let format = formats.into_iter().find(|format| has_extension(name, &[format.extension()]));
    format.or(has_extension(name, &["jpeg"]).then_some(ImageFormat::Jpeg))
}

fn find_sound_kind(name: &[u8]) -> Option<FileKind> {
    let kinds = [FileKind::Wav, FileKind::Flac, FileKind::Mp3];
    kinds.into_iter().find(|kind| has_extension(name, &[kind.name()]))
}

pub fn is_image(name: &[u8]) -> bool {
    find_image_format(name).is_some()
}

pub fn is_sound(name: &[u8]) -> bool {
    find_sound_kind(name).is_some() || has_extension(name, &["mod"])
}

/// Shows the image `name` in 16-bit colour until a key or a click. It is centred, and shrunk to fit.
pub fn show_image(screen: &mut FullScreen, name: &[u8]) -> Result<(), Failure> {
    let (bytes, label) = (screen.stopped.card().read(name)?, String::from_utf8_lossy(name));
    let format = find_image_format(name).unwrap_or(ImageFormat::Png);
    let image = Image::decode(&label, &bytes, format)?;
    let (mode, (width, height)) = (Mode::DEFAULT, image.size());
    let factor = (width as u32)
        .div_ceil(mode.width as u32)
        .max((height as u32).div_ceil(mode.height as u32));
    let image = image.shrink(factor);
    let (x, y) = ((mode.width - image.size().0) / 2, (mode.height - image.size().1) / 2);
    screen.show_graphics(|video, now| {
        video.set_mode(mode, Depth::Sixteen, 0)?;
        match format {
            ImageFormat::Gif if factor == 1 => video.play_gif(&label, &bytes, (x, Some(y)), now)?,
            _ => video.draw_image(&image, x, Some(y), 1),
        }
        Ok(())
    })
}

/// Plays the sound file `name`, or stops it if it is the one in `playing_name` and still plays.
pub fn toggle_sound(
    stopped: &mut StoppedProgram,
    name: &[u8],
    playing_name: &mut Option<Vec<u8>>,
) -> Result<Message, Failure> {
    let machine = stopped.machine_mut();
    let (absolute_name, label) = (machine.card.to_absolute(name), String::from_utf8_lossy(name));
    let is_playing =
        machine.mixer.is_in_use() && playing_name.take().as_ref() == Some(&absolute_name);
    machine.mixer.stop();
    if is_playing {
        return Ok(Message::note("Stopped"));
    }
    match find_sound_kind(name) {
        Some(kind) => {
            let track = Track { file: machine.card.open_to_read(name)?, name: label.into() };
            machine.mixer.play_files(kind, vec![track])?;
        }
        None => {
            let module = Module::parse(&label, &machine.card.read(name)?)?;
            machine.mixer.play_module(module, SAMPLE_RATE)?;
        }
    }
    *playing_name = Some(absolute_name);
    Ok(Message::note([b"Playing ", name, b". Enter stops it."].concat()))
}

//! Loading and saving image files.

use mmbasic_cmm2::card::with_default_extension;
use mmbasic_cmm2::video::{Dither, Image, ImageFormat, OutputFormat};

use super::read_file;
use crate::prelude::*;

const SECTION: &str = "Images";

pub(super) fn read_image(vm: &mut Vm, file: &[u8], format: ImageFormat) -> Result<Image> {
    let (name, bytes) = read_file(vm, file, format.extension())?;
    let image = Image::decode(&name, &bytes, format)?;
    let (width, height) = image.size();
    vm.charge_work(WorkUnit::Element, width as usize * height as usize);
    Ok(image)
}

fn save_image_file(vm: &mut Vm, file: &[u8], area: Rest<i64>, format: OutputFormat) -> Result<()> {
    let area = match area.0[..] {
        [] => None,
        [x, y, width, height] => Some([x, y, width, height]),
        _ => fail!("Argument count"),
    };
    let bytes = vm.console_video().encode_image(area, format)?;
    vm.charge(cost::CARD_BYTE, bytes.len());
    let extension = if format == OutputFormat::Png { "png" } else { "bmp" };
    Ok(vm.machine.card.write(&with_default_extension(file, extension), &bytes)?)
}

builtins!(
    /// Draws the BMP file `file$` at `x`, `y`, clipped to the write page. The default extension is
    /// `.bmp`. An image may have up to 16,777,216 pixels.
    ///
    /// The later arguments need firmware 7.00 on a real CMM2. The image is drawn from its pixel
    /// `image_x`, `image_y` on. `mode`, from -1 to 7, has no effect. LOAD IMAGE is a synonym there.
    ///
    ///     LOAD BMP "title.bmp", 100, 50
    #[command("LOAD BMP file$ [, x] [, y] [, mode] [, image_x] [, image_y]")]
    fn load_bmp(
        vm: &mut Vm,
        file: InlineString,
        x: Option<i32>,
        y: Option<i32>,
        _mode: Option<IntInRange<-1, 7>>,
        image_x: Option<IntInRange<0, 3839>>,
        image_y: Option<IntInRange<0, 2159>>,
    ) -> Result<()> {
        let image = read_image(vm, &file, ImageFormat::Bmp)?;
        let image =
            image.crop(image_x.map_or(0, |x| x.0 as u32), image_y.map_or(0, |y| y.0 as u32));
        vm.video().draw_image(&image, x.unwrap_or(0), y, 0);
        Ok(())
    }

    /// Draws the BMP file `file$` at `x`, `y`, from its pixel `image_x`, `image_y` on, clipped to
    /// the write page. `mode`, from -1 to 7, has no effect. The default extension is `.bmp`.
    ///
    ///     LOAD IMAGE "title.bmp", 100, 50, , 4, 2
    #[command("LOAD IMAGE file$ [, x] [, y] [, mode] [, image_x] [, image_y]")]
    #[availability(Firmware7)]
    fn load_image(
        vm: &mut Vm,
        file: InlineString,
        x: Option<i32>,
        y: Option<i32>,
        mode: Option<IntInRange<-1, 7>>,
        image_x: Option<IntInRange<0, 3839>>,
        image_y: Option<IntInRange<0, 2159>>,
    ) -> Result<()> {
        load_bmp(vm, file, x, y, mode, image_x, image_y)
    }

    /// Draws the JPEG file `file$` at `x`, `y`, clipped to the write page. The default extension is
    /// `.jpg`. A real CMM2 refuses progressive files before firmware 8.00.
    ///
    /// The later arguments need firmware 7.00 there. `mode` dithers the image: 0, 1 or 2 by
    /// Floyd-Steinberg to RGB121, RGB222 or RGB332, and 4, 5 or 6 by Atkinson. The default, -1, does
    /// not. The image is drawn from its pixel `image_x`, `image_y` on, and is reduced by `scale`,
    /// which is 1, 2, 4 or 8.
    ///
    ///     LOAD JPG "photo.jpg"
    ///     LOAD JPG "photo.jpg", 400, 0, 2, , , 2
    #[command("LOAD JPG file$ [, x] [, y] [, mode] [, image_x] [, image_y] [, scale]")]
    fn load_jpg(
        vm: &mut Vm,
        file: InlineString,
        x: Option<i32>,
        y: Option<i32>,
        mode: Option<i64>,
        image_x: Option<i64>,
        image_y: Option<i64>,
        scale: Option<IntInRange<1, 8>>,
    ) -> Result<()> {
        let dither = Dither::from_mode(mode.unwrap_or(-1))?;
        let scale = scale.map_or(1, |scale| scale.0 as u32);
        if !scale.is_power_of_two() {
            fail!("Scale must be 1, 2, 4 or 8");
        }
        let mut image = read_image(vm, &file, ImageFormat::Jpeg)?;
        let (width, height) = image.size();
        let left = check_range(image_x.unwrap_or(0), 0, (width - 1).into())? as u32;
        let top = check_range(image_y.unwrap_or(0), 0, (height - 1).into())? as u32;
        if let Some(dither) = dither {
            image.dither(dither);
        }
        // The rows that are averaged together are counted from the top of the whole image.
        let image = image.crop(left, top.next_multiple_of(scale)).shrink(scale);
        vm.video().draw_image(&image, x.unwrap_or(0), y, 0);
        Ok(())
    }

    /// Draws the PNG file `file$` at `x`, `y`, clipped to the write page. A `threshold` from 2 to 15
    /// skips the pixels whose alpha is below that many sixteenths. The default extension is `.png`.
    ///
    /// Before firmware 7.00, a real CMM2 reads only 8-bit RGB and RGBA files, refuses an image that
    /// crosses the right or bottom edge, and lacks the later arguments. `cutoff`, an alpha from 1
    /// to 254 that is rounded down to a multiple of 16, replaces `threshold`. The image is drawn
    /// from its pixel `image_x`, `image_y` on.
    ///
    ///     LOAD PNG "ship.png", 100, 50
    #[command("LOAD PNG file$ [, x] [, y] [, threshold] [, cutoff] [, image_x] [, image_y]")]
    fn load_png(
        vm: &mut Vm,
        file: InlineString,
        x: Option<i32>,
        y: Option<i32>,
        threshold: Option<IntInRange<0, 15>>,
        cutoff: Option<IntInRange<1, 254>>,
        image_x: Option<i64>,
        image_y: Option<i64>,
    ) -> Result<()> {
        let threshold = threshold.map(|threshold| threshold.0).filter(|&threshold| threshold > 1);
        let threshold = cutoff.map(|cutoff| cutoff.0 / 16).or(threshold).unwrap_or(0);
        let (left, top) = (image_x.unwrap_or(0), image_y.unwrap_or(0));
        if left < 0 || top < 0 {
            fail!("Offset below 0");
        }
        let image = read_image(vm, &file, ImageFormat::Png)?;
        let (width, height) = image.size();
        if left >= width.into() || top >= height.into() {
            fail!("Offset outside the image");
        }
        let image = image.crop(left as u32, top as u32);
        vm.video().draw_image(&image, x.unwrap_or(0), y, threshold as u8);
        Ok(())
    }

    /// Draws the GIF file `file$` at `x`, `y`. An animation keeps playing, into the current write
    /// page, until the next LOAD GIF, which may omit `file$`. The default extension is `.gif`.
    ///
    ///     LOAD GIF "logo.gif", 100, 50
    ///     PAUSE 200
    ///     LOAD GIF
    #[command("LOAD GIF [file$] [, x] [, y]")]
    fn load_gif(
        vm: &mut Vm,
        file: Option<InlineString>,
        x: Option<i32>,
        y: Option<i32>,
    ) -> Result<()> {
        vm.machine.video.stop_gif();
        let Some(file) = file else { return Ok(()) };
        let (name, bytes) = read_file(vm, &file, ImageFormat::Gif.extension())?;
        let now = vm.now();
        Ok(vm.video().play_gif(&name, &bytes, (x.unwrap_or(0), y), now)?)
    }

    /// Saves the write page, or its rectangle of `width` by `height` at `x`, `y`, as the 24-bit BMP
    /// file `file$`. The default extension is `.bmp`.
    ///
    ///     CIRCLE 16, 16, 12
    ///     SAVE IMAGE "icon", 0, 0, 32, 32
    ///     PRINT MM.INFO(EXISTS FILE "icon.bmp")  ' Prints 1
    #[command("SAVE IMAGE file$ [, x, y, width, height]")]
    fn save_image(vm: &mut Vm, file: InlineString, area: Rest<i64>) -> Result<()> {
        save_image_file(vm, &file, area, OutputFormat::Bmp)
    }

    /// Saves the write page, or its rectangle of `width` by `height` at `x`, `y`, as the BMP file
    /// `file$`. It is run-length encoded at 4 bits for up to 16 colours and at 8 bits for up to 256,
    /// and otherwise has 24 bits. The default extension is `.bmp`.
    ///
    ///     SAVE COMPRESSED IMAGE "blank", 0, 0, 32, 32
    ///     PRINT MM.INFO(FILESIZE "blank.bmp")  ' Prints 188
    #[command("SAVE COMPRESSED IMAGE file$ [, x, y, width, height]")]
    #[availability(Firmware7)]
    fn save_compressed_image(vm: &mut Vm, file: InlineString, area: Rest<i64>) -> Result<()> {
        save_image_file(vm, &file, area, OutputFormat::CompressedBmp)
    }

    /// Saves the write page, or its rectangle of `width` by `height` at `x`, `y`, as the 24-bit PNG
    /// file `file$`. The default extension is `.png`.
    ///
    ///     CIRCLE 16, 16, 12
    ///     SAVE PNG "icon", 0, 0, 32, 32
    ///     LOAD PNG "icon", 40, 0
    #[command("SAVE PNG file$ [, x, y, width, height]")]
    #[availability(Firmware7)]
    fn save_png(vm: &mut Vm, file: InlineString, area: Rest<i64>) -> Result<()> {
        save_image_file(vm, &file, area, OutputFormat::Png)
    }
);

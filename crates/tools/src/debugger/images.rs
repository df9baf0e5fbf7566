//! Sprites and video pages, as items and as images. Reading them changes nothing on the machine.

use std::fmt::{self, Display};
use std::ops::Range;
use std::str::FromStr;

use mmbasic_cmm2::video::{Depth, Frame, Page, PageId, SpriteId, Video};

use super::values::{Container, Item};

const RGB_MASK: u32 = 0xFF_FFFF;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageId {
    /// What the monitor shows.
    Screen,
    Page(i64),
    Framebuffer,
    Sprite(i64),
}

impl Display for ImageId {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Screen => write!(formatter, "screen"),
            Self::Page(number) => write!(formatter, "page {number}"),
            Self::Framebuffer => write!(formatter, "framebuffer"),
            Self::Sprite(number) => write!(formatter, "sprite {number}"),
        }
    }
}

impl FromStr for ImageId {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.to_ascii_lowercase();
        let words: Vec<_> = text.split([' ', '#']).filter(|word| !word.is_empty()).collect();
        match (&words[..], words.last().and_then(|word| word.parse().ok())) {
            ([] | ["screen"], _) => Ok(Self::Screen),
            (["framebuffer"], _) => Ok(Self::Framebuffer),
            (["page", _], Some(number)) => Ok(Self::Page(number)),
            (["sprite", _], Some(number)) => Ok(Self::Sprite(number)),
            _ => Err("expected SCREEN, PAGE number, FRAMEBUFFER or SPRITE number".into()),
        }
    }
}

impl ImageId {
    /// Returns `None` for the screen, and for an image that does not exist.
    fn find_page(self, video: &Video) -> Option<Page> {
        match self {
            Self::Screen => None,
            Self::Page(number) => video.page(PageId::Number(number)).ok(),
            Self::Framebuffer => video.page(PageId::Framebuffer).ok(),
            Self::Sprite(number) => Some(video.sprites().get(SpriteId::new(number).ok()?)?.image()),
        }
    }

    /// Returns the image with square pixels, except that the screen has the monitor's shape.
    pub fn render(self, video: &mut Video) -> Result<Frame, String> {
        let mut frame = Frame::default();
        if self == Self::Screen {
            video.scan_out(&mut frame);
            return Ok(frame);
        }
        let page = self.find_page(video).ok_or_else(|| format!("there is no {self}"))?;
        let view = &video.view(page);
        let read_row = |y| (0..page.width).map(move |x| view.colour(x, y) & RGB_MASK);
        frame.pixels = (0..page.height).flat_map(read_row).collect();
        (frame.width, frame.height) = (page.width as usize, page.height as usize);
        frame.aspect = page.width as f32 / page.height as f32;
        Ok(frame)
    }

    /// Returns every page and sprite that exists, with its width and height.
    pub fn list(video: &Video) -> Vec<(Self, i32, i32)> {
        let pages = (0..=video.max_page_number()).map(Self::Page).chain([Self::Framebuffer]);
        let sprites = (1..).take_while(|&number| SpriteId::new(number).is_ok()).map(Self::Sprite);
        let get_size = |id: Self| id.find_page(video).map(|page| (id, page.width, page.height));
        pages.chain(sprites).filter_map(get_size).collect()
    }

    fn describe(self, video: &Video) -> Option<Item> {
        let page = self.find_page(video)?;
        let state = match self {
            Self::Sprite(number) => {
                match video.sprites().get(SpriteId::new(number).ok()?)?.placement() {
                    Some(at) => format!("at {}, {} on layer {}", at.x, at.y, at.layer),
                    None => "not shown".into(),
                }
            }
            _ => {
                let use_text = if page == video.write_page() { ", the write page" } else { "" };
                format!("{} bits, at &H{:X}{use_text}", page.depth.bits(), page.address)
            }
        };
        Some(Item {
            name: self.to_string(),
            value: format!("{} x {}, {state}", page.width, page.height),
            children: Some(Container::Image(self, page.height as usize)),
            ..Item::default()
        })
    }
}

/// Returns the children of `Container::Sprites`, `Pages` or `Image` that are in `range`.
pub(super) fn collect_children(
    video: &mut Video,
    container: &Container,
    range: Range<usize>,
) -> Vec<Item> {
    if let Container::Image(id, row_count) = *container {
        let rows = range.start..range.end.min(row_count);
        return rows.filter_map(|y| Some(describe_row(video, id.find_page(video)?, y))).collect();
    }
    let is_listed =
        |id: &ImageId| matches!(id, ImageId::Sprite(_)) == matches!(container, Container::Sprites);
    let ids = ImageId::list(video).into_iter().map(|(id, ..)| id).filter(is_listed);
    ids.take(range.end).skip(range.start).filter_map(|id| id.describe(video)).collect()
}

/// Returns row `y` as runs of hexadecimal colours, such as `000000*12 FF0000`.
fn describe_row(video: &mut Video, page: Page, y: usize) -> Item {
    let view = video.view(page);
    let colours: Vec<_> = (0..page.width).map(|x| view.colour(x, y as i32)).collect();
    // At 12 bits the seventh digit is the opacity.
    let digit_count = if page.depth == Depth::Twelve { 7 } else { 6 };
    let runs = colours.chunk_by(u32::eq).map(|run| match run.len() {
        1 => format!("{:0digit_count$X}", run[0]),
        length => format!("{:0digit_count$X}*{length}", run[0]),
    });
    Item { name: format!("y={y}"), value: runs.collect::<Vec<_>>().join(" "), ..Item::default() }
}

//! Every drawing command on a 640x480 page at each depth, beside a plain fill and a plain copy of
//! as many bytes. Run with `cargo bench -p mmbasic-cmm2 --bench drawing`.

use divan::{Bencher, black_box};
use mmbasic_cmm2::Board;
use mmbasic_cmm2::video::{
    Alignment, BlitFlags, Canvas, Circle, Depth, Frame, ImageSource, Ink, Logic, Mode, Page,
    PageCopy, PageId, Paint, Parallel, Point, Rect, Sampling, SpriteId, Stacking, Vacated, Video,
};

const ORANGE: u32 = 0x0FFF_A500;
const PAINT: Paint = Paint { outline: 0x0FFF_FFFF, fill: Some(ORANGE) };
const STAR: [(i64, i64); 5] = [(320, 40), (440, 400), (130, 180), (510, 180), (200, 400)];

fn main() {
    divan::main();
}

fn star_vertices() -> [[f64; 2]; 5] {
    STAR.map(|(x, y)| [x as f64, y as f64])
}

fn star() -> [Point; 5] {
    STAR.map(|(x, y)| Point::new(x, y))
}

/// Times `act` with three pages that each hold an image.
fn with_pages(bencher: Bencher, depth: Depth, mut act: impl FnMut(&mut Video, [Page; 3])) {
    let mut video = Video::new(Board::G2);
    video.set_mode(Mode::from_number(8).unwrap(), depth, 0).unwrap();
    let pages = [2, 1, 0].map(|number| {
        video.set_write_page(PageId::Number(number)).unwrap();
        video.canvas().clear(0);
        video.canvas().draw_polygon(&star_vertices(), PAINT);
        video.write_page()
    });
    bencher.bench_local(|| act(black_box(&mut video), pages));
}

fn with_canvas(bencher: Bencher, depth: Depth, draw: impl Fn(&mut Canvas, [Point; 5])) {
    with_pages(bencher, depth, |video, _| draw(&mut video.canvas(), black_box(star())));
}

macro_rules! benchmarks {
    ($harness:ident: $($name:ident = $body:expr;)*) => {$(
        #[divan::bench(args = Depth::ALL)]
        fn $name(bencher: Bencher, depth: Depth) {
            $harness(bencher, depth, $body);
        }
    )*};
}

fn with_bytes(bencher: Bencher, depth: Depth, act: impl Fn(&mut [u8], &[u8])) {
    let [mut to, from] = [1, 2].map(|byte| vec![byte; 640 * 480 * depth.bytes()]);
    bencher.bench_local(|| act(black_box(&mut to), black_box(&from)));
}

benchmarks! { with_bytes:
    plain_fill = |to, _| to.fill(7);
    plain_copy = |to, from| to.copy_from_slice(from);
}

benchmarks! { with_canvas:
    cls = |canvas, _| canvas.clear(ORANGE);
    pixel = |canvas, [a, ..]| canvas.draw_pixel(a, ORANGE);
    line = |canvas, [a, b, ..]| canvas.draw_line(a, b, 1, ORANGE);
    line_thick = |canvas, [a, b, ..]| canvas.draw_line(a, b, 8, ORANGE);
    line_aa = |canvas, _| canvas.draw_antialiased_line([320.0, 40.0], [440.0, 400.0], 1, ORANGE);
    rectangle = |canvas, [a, b, ..]| canvas.draw_rectangle(a, b, 1, PAINT);
    rbox = |canvas, [a, b, ..]| canvas.draw_rounded_rectangle(a, b, 10, PAINT);
    circle = |canvas, [_, _, c, ..]| canvas.draw_circle(Circle::round(c, 100), 1, PAINT);
    arc = |canvas, [_, _, c, ..]| canvas.draw_arc(c, [80, 100], [30, 300], ORANGE).unwrap();
    triangle = |canvas, [a, b, c, ..]| canvas.draw_triangle([a, b, c], PAINT);
    polygon = |canvas, _| canvas.draw_polygon(&black_box(star_vertices()), PAINT);
    bezier = |canvas, star| canvas.draw_bezier(&star, ORANGE);
    flood_twice = |canvas, _| [ORANGE, 0].into_iter().for_each(|c| canvas.flood_fill(Point::default(), c & 0xFF00));
}

benchmarks! { with_pages:
    page_copy = |video, [a, b, _]| video.copy_page(PageCopy::new(a, b, false).unwrap());
    page_copy_transparent = |video, [a, b, _]| video.copy_page(PageCopy::new(a, b, true).unwrap());
    page_scroll = |video, [a, ..]| video.scroll_area(a, a.bounds(), 3, 1, Vacated::Wrapped);
    page_stitch = |video, [a, b, c]| video.stitch_pages([a, b], c, 100).unwrap();
    page_merge = |video, [a, b, c]| video.merge_pages([a, b], c, 0).unwrap();
    page_xor = |video, [a, b, c]| video.combine_pages([a, b], c, Logic::Xor).unwrap();
    scan_out = {
        let mut frame = Frame::default();
        move |video, _| video.scan_out(black_box(&mut frame))
    };
}

const TILE: Rect = Rect::new(300, 60, 32, 32);
const LINE_OF_TEXT: &[u8] = b"The quick brown fox jumps over the lazy dog, 0123456789 times.\r\n";

fn blit(video: &mut Video, from: Page, area: Rect, flags: i64) {
    video.blit(from, area, 1, 1, BlitFlags::new(flags).unwrap());
}

fn draw_text(video: &mut Video, scale: i64, background: Option<u32>) {
    let (font, ink) = (video.typeface(1, scale).unwrap(), Ink { foreground: ORANGE, background });
    video.draw_text((0, 0), &LINE_OF_TEXT[..20], Alignment::default(), font.unwrap(), ink);
}

fn get_centre_area(video: &Video, page: Page) -> ImageSource {
    video.image_source(page, [160, 120, 320, 240], false).unwrap()
}

fn resize(video: &mut Video, from: Page, by: Sampling) {
    video.resize_image(get_centre_area(video, from), [0, 0, 640, 480], by).unwrap();
}

benchmarks! { with_pages:
    blit_page = |video, [a, ..]| blit(video, a, a.bounds(), 0);
    blit_page_onto_itself = |video, [.., c]| blit(video, c, c.bounds(), 0);
    blit_page_mirrored = |video, [a, ..]| blit(video, a, a.bounds(), 1);
    blit_page_transparent = |video, [a, ..]| blit(video, a, a.bounds(), 4);
    blit_tile = |video, [a, ..]| blit(video, a, TILE, 0);
    blit_tile_transparent = |video, [a, ..]| blit(video, a, TILE, 4);
    sprite_show = |video, [a, ..]| {
        let (id, flags) = (SpriteId::new(1).unwrap(), BlitFlags::flip(0).unwrap());
        if video.sprites().get(id).is_none() {
            video.read_sprite(id, a, TILE).unwrap();
        }
        video.show_sprite(id, (9, 9), 1, flags, Stacking::Fast).unwrap();
    };
    text_20_characters = |video, _| draw_text(video, 1, Some(0));
    text_20_characters_large = |video, _| draw_text(video, 3, None);
    print_unseen_line = |video, _| video.print(LINE_OF_TEXT);
    image_resize_fast = |video, [a, ..]| resize(video, a, Sampling::Nearest);
    image_resize = |video, [a, ..]| resize(video, a, Sampling::Smooth);
    image_rotate_fast = |video, [a, ..]| {
        video.rotate_image(get_centre_area(video, a), (0, 0), 30.0, Sampling::Nearest).unwrap();
    };
    image_warp = |video, [a, ..]| {
        video.warp_image(get_centre_area(video, a), [[0, 0, 480], [639, 200, 80]], Parallel::LeftAndRight).unwrap();
    };
}

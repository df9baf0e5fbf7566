//! Modes, page addresses and the signal, against the figures of the firmware.

use mmbasic_cmm2::video::{Depth, DrawCause, Frame, Mode, PageCopy, PageId, Point, Video, WHITE};
use mmbasic_cmm2::{Board, Time};

use crate::create_video;

/// For each mode, the highest page at each depth on a G1 and then on a G2. `-` is refused.
const HIGHEST_PAGES: [&str; 18] = [
    "6/2/2/- 15/6/6/2",
    "13/6/6/- 29/14/14/6",
    "53/24/25/- 60/56/57/27",
    "15/7/7/- 35/17/17/7",
    "60/29/30/- 60/60/60/33",
    "53/25/26/- 60/59/60/28",
    "41/18/19/- 60/45/46/20",
    "10/4/4/- 23/10/10/4",
    "3/-/1/- 8/-/3/-",
    "7/2/2/- 17/7/7/3",
    "2/-/0/- 6/-/2/-",
    "3/-/0/- 11/-/4/-",
    "26/10/11/- 60/27/28/12",
    "6/2/2/- 14/6/6/2",
    "1/-/-/- 4/-/-/-",
    "-/-/-/- 2/-/-/-",
    "34/14/15/- 60/37/38/16",
    "4/1/1/- 10/4/4/1",
];

fn capture_frame(video: &mut Video) -> Frame {
    let mut frame = Frame::default();
    video.scan_out(&mut frame);
    frame
}

#[test]
fn every_mode_has_the_firmwares_number_of_pages() {
    for (number, expected) in (1..).zip(HIGHEST_PAGES) {
        let highest = |board, depth| {
            let mut video = Video::new(board);
            let entered = video.set_mode(Mode::from_number(number).unwrap(), depth, 0);
            entered.map_or("-".into(), |_| video.max_page_number().to_string())
        };
        let boards = [Board::G1, Board::G2];
        let found = boards.map(|board| Depth::ALL.map(|depth| highest(board, depth)).join("/"));
        assert_eq!(found.join(" "), expected, "mode {number}");
    }
}

#[test]
fn a_frame_has_the_monitors_aspect_ratio() {
    let aspects =
        [1, 3, 6, 11].map(|mode| capture_frame(&mut create_video(mode, Depth::Eight)).aspect);
    assert_eq!(aspects, [4.0 / 3.0, 1.6, 4.0 / 3.0, 16.0 / 9.0]);
}

#[test]
fn vblank_begins_once_per_frame_after_the_last_visible_line() {
    let video = create_video(8, Depth::Eight);
    let first = video.next_vblank(Time::ZERO);
    assert_eq!([video.scanline(first - Time(1)), video.scanline(first)], [480, 481]);
    assert_eq!(video.next_vblank(first - Time(1)), first);
    assert_eq!(video.next_vblank(first) - first, Time(13_333_333));
}

#[test]
fn twelve_bit_layers_mix_by_their_opacity() {
    let mut video = Video::new(Board::G2);
    video.set_mode(Mode::from_number(7).unwrap(), Depth::Twelve, 0x0000FF).unwrap();
    video.canvas().draw_line(Point::new(1, 0), Point::new(2, 0), 1, 0x0FFF_0000);
    video.set_write_page(PageId::Number(1)).unwrap();
    video.canvas().draw_line(Point::new(2, 0), Point::new(3, 0), 1, 0x0500_FF00);
    assert_eq!(capture_frame(&mut video).pixels[..4], [0x0000FF, 0xFF0000, 0xAA5500, 0x0055AA]);
}

#[test]
fn a_deferred_copy_lands_at_blanking_and_only_then_changes_the_revision() {
    let mut video = create_video(7, Depth::Eight);
    let [shown, hidden] = [0, 2].map(|number| video.page(PageId::Number(number)).unwrap());
    video.set_write_page(PageId::Number(2)).unwrap();
    let revision = video.revision();
    video.canvas().clear(WHITE);
    video.defer_copy(PageCopy::new(hidden, shown, false).unwrap());
    assert_eq!((video.revision(), capture_frame(&mut video).pixels[0]), (revision, 0));
    assert!(video.has_vblank_work());
    video.handle_vblank(Time::ZERO);
    assert_ne!(video.revision(), revision);
    assert_eq!((video.has_vblank_work(), capture_frame(&mut video).pixels[0]), (false, 0xFFFFFF));
}

#[test]
fn traffic_is_counted_per_memory_bank() {
    let mut video = Video::new(Board::G2);
    let [on_chip, in_sdram] = [0, 1].map(|number| video.page(PageId::Number(number)).unwrap());
    video.canvas().clear(WHITE);
    video.copy_page(PageCopy::new(on_chip, in_sdram, false).unwrap());
    let counters = video.counters_mut();
    assert_eq!(counters.get(DrawCause::FilledByte), [480_000, 0]);
    assert_eq!(counters.get(DrawCause::ReadByte), [480_000, 0]);
    assert_eq!(counters.get(DrawCause::WrittenByte), [0, 480_000]);
    counters.reset();
    assert_eq!(*counters, Default::default());
}

#[test]
fn a_block_is_at_its_address_until_it_is_freed() {
    let mut video = Video::new(Board::G1);
    let [first, second] = [3_000_000, 1_000].map(|size| video.allocate(size).unwrap());
    video.bytes_from(second.address + 7).unwrap()[0] = 42;
    assert_eq!(video.block(second)[7], 42);
    assert_eq!(video.allocate(3_000_000).unwrap_err().message(), "Not enough memory");
    video.free(first);
    assert!(video.bytes_from(first.address).is_none());
    assert_eq!(video.allocate(3_000_000).unwrap().address, first.address);
}

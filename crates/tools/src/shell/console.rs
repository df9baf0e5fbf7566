//! The prompt's output. As on a board, it goes to the screen and to the serial console.

use mmbasic_cmm2::Time;
use mmbasic_cmm2::video::{Alignment, Colour, Ink, Rect, Video};
use mmbasic_interp::StoppedProgram;

use super::input::{Event, Exit, key, read_key};
use super::styled::{StyledLine, colour, style_text};

/// The number of columns and rows of the write page, in the current font. Each is at least 1.
pub fn measure_console(video: &Video) -> (usize, usize) {
    let (page, (width, height)) = (video.write_page(), video.font_size());
    ((page.width / width).max(1) as usize, (page.height / height).max(1) as usize)
}

/// Draws `text` with its top left at `position`, whatever OPTION Y_AXIS is.
pub fn draw_text(video: &mut Video, position: (i32, i32), text: &[u8], colours: [Colour; 2]) {
    let y_up = std::mem::take(&mut video.y_up);
    let ink = Ink { foreground: colours[0], background: Some(colours[1]) };
    video.draw_text(position, text, Alignment::default(), video.font(), ink);
    video.y_up = y_up;
}

/// Sets the position at which PRINT continues.
pub fn move_cursor(video: &mut Video, position: (i32, i32)) {
    draw_text(video, position, b"", [video.foreground, video.background]);
}

pub fn clear_screen(video: &mut Video) {
    let background = video.background;
    video.canvas().clear(background);
    video.home_text();
}

/// Scrolls the write page until `row_count` rows fit below `top`. Returns the new `top`.
pub fn reserve_rows(video: &mut Video, top: i32, row_count: usize) -> i32 {
    let page = video.write_page();
    let top = top.clamp(0, page.height);
    let overhang = (top + row_count as i32 * video.font_size().1 - page.height).clamp(0, top);
    if overhang > 0 {
        let (kept_height, background) =
            (page.height - overhang, video.depth().encode(video.background));
        let mut surface = video.surface();
        surface.move_area(Rect::new(0, overhang, page.width, kept_height), 0, 0);
        surface.fill(Rect::new(0, kept_height, page.width, overhang), background);
    }
    top - overhang
}

/// Moves to the start of a line, unless the console is there.
pub fn end_line(stopped: &mut StoppedProgram) {
    stopped.end_line();
    let video = &mut stopped.machine_mut().video;
    if video.text_position().0 != 0 {
        video.print(b"\r\n");
    }
}

pub fn print_line(stopped: &mut StoppedProgram, line: &[(u8, Option<Colour>)]) {
    end_line(stopped);
    let glyphs: Vec<_> = line.iter().map(|cell| cell.0).chain(*b"\r\n").collect();
    stopped.write_serial(&glyphs);
    let video = &mut stopped.machine_mut().video;
    let (foreground, mut offset) = (video.foreground, 0);
    for run in line.chunk_by(|a, b| a.1 == b.1) {
        video.foreground = run[0].1.unwrap_or(foreground);
        video.print(&glyphs[offset..offset + run.len()]);
        offset += run.len();
    }
    video.foreground = foreground;
    video.print(b"\r\n");
}

pub fn print_note(stopped: &mut StoppedProgram, text: &[u8]) {
    print_line(stopped, &style_text(text, Some(colour::GREY)));
}

/// Prints `lines`, and waits for a key after each screenful. Esc or Ctrl-C omits the rest.
pub fn print_paged(
    stopped: &mut StoppedProgram,
    lines: impl IntoIterator<Item = StyledLine>,
) -> Result<(), Exit> {
    const QUESTION: &[u8] = b"PRESS ANY KEY ...";
    let (column_count, row_count) = measure_console(&stopped.machine_mut().video);
    let mut used_row_count = 0;
    for line in lines {
        let line_row_count = line.len().div_ceil(column_count).max(1);
        // The question takes a row, and so may the line that was typed.
        if used_row_count > 0 && used_row_count + line_row_count + 2 > row_count {
            used_row_count = 0;
            let video = &mut stopped.machine_mut().video;
            let (position, colours) = (video.text_position(), [video.foreground, video.background]);
            draw_text(video, position, QUESTION, colours);
            let event = read_key(stopped, Time::NEVER)?;
            let video = &mut stopped.machine_mut().video;
            draw_text(video, position, &[b' '; QUESTION.len()], colours);
            move_cursor(video, position);
            if matches!(event, Event::Key(key::ESCAPE | key::CTRL_C)) {
                break;
            }
        }
        used_row_count += line_row_count;
        print_line(stopped, &line);
    }
    Ok(())
}

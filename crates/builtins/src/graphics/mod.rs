//! Modes, colours, pages and the drawing commands.
//!
//! These builtins only validate arguments and wait for blanking. `mmbasic_cmm2::video` rasterises.

#[macro_use]
mod arguments;
mod colours;
mod draw3d;
mod framebuffer;
mod legacy;
mod lines;
mod pages;
mod screen;
mod shapes;
mod turtle;

pub(super) fn register(table: &mut super::Table) {
    screen::register(table);
    colours::register(table);
    pages::register(table);
    framebuffer::register(table);
    lines::register(table);
    shapes::register(table);
    legacy::register(table);
    turtle::register(table);
    draw3d::register(table);
}

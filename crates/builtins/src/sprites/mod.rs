//! BLIT, SPRITE, IMAGE, image files and GUI.

mod buffers;
mod controls;
mod cursor;
mod image_files;
mod placement;
mod queries;
mod transforms;

use mmbasic_cmm2::card::with_default_extension;

use super::Table;
use super::prelude::*;

pub(super) fn register(table: &mut Table) {
    buffers::register(table);
    placement::register(table);
    queries::register(table);
    transforms::register(table);
    image_files::register(table);
    cursor::register(table);
    controls::register(table);
}

/// Reads the file `name`, adding `extension` if it has none, and charges for the transfer. Returns its
/// full name, for error messages, and its contents.
pub(super) fn read_file(vm: &mut Vm, name: &[u8], extension: &str) -> Result<(String, Vec<u8>)> {
    let name = with_default_extension(name, extension);
    let bytes = vm.machine.card.read(&name)?;
    vm.charge(cost::CARD_BYTE, bytes.len());
    vm.charge_work(WorkUnit::Byte, bytes.len());
    Ok((String::from_utf8_lossy(&name).into_owned(), bytes))
}

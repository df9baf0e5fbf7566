//! PLAY, and the MM.INFO keys that report the state of the sound output.

mod files;
mod synthesis;
mod transport;

use super::Table;
use super::prelude::*;

const SECTION: &str = "Sound";

pub(super) fn register(table: &mut Table) {
    synthesis::register(table);
    files::register(table);
    transport::register(table);
}

/// Sets the handler that is called when a sound ends. All sources share it.
fn set_end_handler(vm: &mut Vm, interrupt: Option<Interrupt>) {
    vm.set_handler(InterruptSource::SoundEnded, interrupt.and_then(|interrupt| interrupt.0));
}

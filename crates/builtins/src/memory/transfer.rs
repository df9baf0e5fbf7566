//! Transfers between memory and files.

use mmbasic_cmm2::card::with_default_extension;

use super::bulk::{clamp_count, read_block, resolve_address, write_block};
use super::{SECTION, resolve_bytes};
use crate::files;
use crate::prelude::*;

builtins!(
    /// Writes `count` bytes to the open file `number`. `from` is their address or `array%()`.
    #[command("MEMORY PRINT [#]number, count, from")]
    fn write_to_file(vm: &mut Vm, number: IntInRange<1, 10>, count: i64, from: Lazy) -> Result<()> {
        let from = resolve_address(vm, &from, clamp_count(count), "Source")?;
        let bytes = read_block(vm, from, clamp_count(count))?;
        files::charge_transfer(vm, bytes.len());
        vm.write(number.0, &bytes)
    }

    /// Reads exactly `count` bytes from the open file `number` into `to`, an address or `array%()`.
    #[command("MEMORY INPUT [#]number, count, to")]
    fn read_from_file(vm: &mut Vm, number: IntInRange<1, 10>, count: i64, to: Lazy) -> Result<()> {
        let to = resolve_address(vm, &to, clamp_count(count), "Destination")?;
        resolve_bytes(vm, to, clamp_count(count))?;
        let bytes = files::read_bytes(vm, number.0, clamp_count(count))?;
        write_block(vm, to, &bytes)?;
        if bytes.len() < clamp_count(count) {
            fail!("End of file");
        }
        Ok(())
    }

    /// Writes `count` bytes from `address` to `file$`. The default extension is `.DAT`.
    #[command("SAVE DATA file$, address, count")]
    fn save_data(vm: &mut Vm, file: InlineString, address: i64, count: i64) -> Result<()> {
        let bytes = read_block(vm, address, clamp_count(count))?;
        files::charge_transfer(vm, bytes.len());
        files::access_card(vm, |card| card.write(&with_default_extension(&file, "DAT"), &bytes))
    }

    /// Reads all of `file$` into memory at `address`. The default extension is `.DAT`.
    ///
    ///     a% = 99
    ///     SAVE DATA "number", PEEK(VARADDR a%), 8
    ///     LOAD DATA "number", PEEK(VARADDR b%)
    ///     PRINT b%  ' Prints 99
    #[command("LOAD DATA file$, address")]
    fn load_data(vm: &mut Vm, file: InlineString, address: i64) -> Result<()> {
        let bytes =
            files::access_card(vm, |card| card.read(&with_default_extension(&file, "DAT")))?;
        files::charge_transfer(vm, bytes.len());
        write_block(vm, address, &bytes)
    }
);

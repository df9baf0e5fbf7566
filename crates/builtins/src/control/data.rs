//! CLEAR, and the stack of DATA positions.

use super::SECTION;
use crate::prelude::*;

const MAX_SAVED_READS: usize = 49;

builtins!(
    /// Deletes every variable and constant, and ends all active loops. It is an error in a routine.
    ///
    ///     n = 5
    ///     CLEAR
    ///     PRINT n  ' Prints 0
    #[command("CLEAR")]
    fn clear_variables(vm: &mut Vm) -> Result<()> {
        Ok(vm.clear_variables()?)
    }

    /// Pushes the position of the next DATA item on a stack of up to 49, for READ RESTORE.
    ///
    ///     DATA 10, 20
    ///     READ SAVE
    ///     READ first, second
    ///     READ RESTORE
    ///     READ again
    ///     PRINT again  ' Prints 10
    #[command("READ SAVE")]
    fn save_data_cursor(vm: &mut Vm) -> Result<()> {
        if vm.program.saved_data.len() == MAX_SAVED_READS {
            fail!("Too many saves");
        }
        vm.program.saved_data.push(vm.program.data.clone());
        Ok(())
    }

    /// Pops the DATA position that the latest READ SAVE pushed. READ continues from there.
    ///
    ///     DATA 1, 2
    ///     names: DATA "Ada"
    ///     READ a
    ///     READ SAVE : RESTORE names : READ who$ : READ RESTORE
    ///     READ b
    ///     PRINT who$; b  ' Prints Ada 2
    #[command("READ RESTORE")]
    fn restore_data_cursor(vm: &mut Vm) -> Result<()> {
        vm.program.data =
            vm.program.saved_data.pop().ok_or_else(|| BasicError::new("Nothing to restore"))?;
        Ok(())
    }
);

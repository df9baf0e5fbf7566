//! The GUI controls, which raise the error of a board without OPTION MAXCTRLS.

use super::cursor::SECTION;
use crate::prelude::*;

fn fail_without_controls<T>() -> Result<T> {
    let hint =
        "GUI controls are not supported: this is what a board says until OPTION MAXCTRLS is set";
    Err(BasicError::new("No memory allocated for GUI controls").with_hint(hint).into())
}

builtins!(
    /// Raises an error, because buttons, switches, gauges and the other GUI controls are not
    /// supported. The message is that of a board without OPTION MAXCTRLS.
    #[command("GUI control")]
    fn create_control(_arguments: Rest<KeywordArgument>) -> Result<()> {
        fail_without_controls()
    }

    /// Raises an error, because GUI controls are not supported. On a board it returns a control's
    /// value or the last click.
    #[function("CTRLVAL(control)", "CLICK(what)")]
    fn get_control_value(_control: KeywordArgument) -> Result<i64> {
        fail_without_controls()
    }

    /// Raises an error, because GUI controls are not supported. On a board it shows a dialogue box.
    #[function("MSGBOX(message$, button$ [, ...])")]
    #[parameters(message: StringView, button: StringView, others: Rest<StringView>)]
    fn show_message_box(_arguments: Rest<KeywordArgument>) -> Result<i64> {
        fail_without_controls()
    }

    /// Raises an error, because GUI controls are not supported. On a board it sets a control's
    /// value.
    #[assignment("CTRLVAL(control) = value")]
    fn set_control_value(_value: KeywordArgument, _control: KeywordArgument) -> Result<()> {
        fail_without_controls()
    }
);

//! LIST: source files, video pages and keywords.

use std::collections::BTreeSet;

use mmbasic_cmm2::card::with_default_extension;
use mmbasic_cmm2::video::PageId;
use mmbasic_interp::RunOutcome;
use mmbasic_interp::builtin::UnwindReason;
use mmbasic_syntax::{Form, STATEMENT_KEYWORDS};

use super::SECTION;
use crate::prelude::*;

const KEYWORDS_PER_ROW: usize = 4;
const KEYWORD_COLUMN_WIDTH: usize = 19;

/// Returns the first words of the builtins whose form satisfies `is_listed`.
fn collect_first_words(is_listed: impl Fn(Form) -> bool) -> BTreeSet<&'static str> {
    let signatures = crate::keyword_table().signatures().iter();
    let keywords = signatures.filter(|item| is_listed(item.form)).flat_map(|item| item.keywords());
    keywords.filter_map(|keyword| keyword.split([' ', '(']).next()).collect()
}

/// Prints `keywords` in columns, and then their count followed by `noun`.
fn print_keywords(vm: &mut Vm, keywords: BTreeSet<&str>, noun: &str) -> Result<()> {
    let cells = Vec::from_iter(keywords.iter().map(|word| format!("{word:KEYWORD_COLUMN_WIDTH$}")));
    for row in cells.chunks(KEYWORDS_PER_ROW) {
        vm.print(format!("{}\r\n", row.concat().trim_end()).as_bytes())?;
    }
    vm.print(format!("Total of {} {noun}\r\n", keywords.len()).as_bytes())
}

builtins!(
    /// Prints the text file `file$`, by default the program's own, and then ends the program. The
    /// default extension is `.BAS`. The listing never pauses, so ALL has no effect.
    #[command("LIST [file$]", "LIST ALL [file$]")]
    fn list_source(vm: &mut Vm, file: Option<InlineString>) -> Result<()> {
        let text = match file {
            Some(name) => {
                let path = with_default_extension(&name, "BAS");
                if vm.machine.card.find_entry(&path).is_none_or(|entry| entry.is_dir) {
                    fail!("File not found");
                }
                vm.machine.card.read(&path)?
            }
            None => {
                let files = vm.program.source().files();
                let lines = files.first().into_iter().flat_map(|file| file.lines());
                lines.flat_map(|line| [line, b"\n"].concat()).collect()
            }
        };
        for line in text.split_inclusive(|&byte| byte == b'\n') {
            let printed = line.iter().filter(|byte| !b"\r\n".contains(byte));
            let printed = printed.map(|&byte| if byte == b'\t' { b' ' } else { byte });
            vm.print(&Vec::from_iter(printed.chain(*b"\r\n")))?;
        }
        Err(vm.unwind(UnwindReason::Exit(RunOutcome::Finished)).into())
    }

    /// Prints the address, size and line doubling of each video page of the current mode.
    ///
    ///     OPTION CONSOLE SCREEN : LIST PAGES
    #[command("LIST PAGES")]
    fn list_pages(vm: &mut Vm) -> Result<()> {
        let video = &vm.machine.video;
        let (mode, bits, last) =
            (video.mode().number, video.depth().bits(), video.max_page_number());
        let mut table = format!("CURRENT MODE  {mode},{bits} has {} pages\r\n", last + 1);
        table += "Page no.   Page Address   Width   Height   Size   Lines\r\n";
        for number in 0..=last {
            let page = video.page(PageId::Number(number))?;
            let (address, width, height) = (page.address, page.width, page.height);
            let (size, line_count) =
                (format!("&H{:X}", page.byte_count()), 1 + u8::from(page.doubled));
            table += &format!(
                "{number:3}         &H{address:X}{width:8}     {height}    {size:>7}{line_count:>gap$}\r\n",
                gap = 11 - size.len().max(7),
            );
        }
        vm.print(table.as_bytes())
    }

    /// Prints the first word of every command, in alphabetical order.
    ///
    ///     OPTION CONSOLE SCREEN : LIST COMMANDS
    #[command("LIST COMMANDS")]
    fn list_commands(vm: &mut Vm) -> Result<()> {
        let mut keywords = collect_first_words(|form| form != Form::Function);
        keywords.extend(STATEMENT_KEYWORDS);
        print_keywords(vm, keywords, "commands")
    }

    /// Prints the name of every function, in alphabetical order.
    ///
    ///     OPTION CONSOLE SCREEN : LIST FUNCTIONS
    #[command("LIST FUNCTIONS")]
    fn list_functions(vm: &mut Vm) -> Result<()> {
        print_keywords(vm, collect_first_words(|form| form == Form::Function), "functions")
    }
);

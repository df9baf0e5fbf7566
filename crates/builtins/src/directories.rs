//! Creating, deleting, listing and inspecting the files and directories on the SD card.

use mmbasic_cmm2::card::{Entry, EntryFilter};

use super::dates;
use super::files::{SECTION, access_card, charge_transfer};
use super::prelude::*;

fn find_entry(vm: &mut Vm, name: &[u8]) -> Result<Option<Entry>> {
    access_card(vm, |card| Ok(card.find_entry(name)))
}

fn format_listing_line(entry: &Entry) -> Result<String> {
    let size = if entry.is_dir { "<DIR>".to_owned() } else { entry.size.to_string() };
    let name = String::from_utf8_lossy(&entry.name).replace(char::is_control, "?");
    Ok(format!("{} {size:>10}  {name}\r\n", dates::format_file_date(entry.modified)?))
}

builtins!(
    /// Deletes the file named `file$`.
    ///
    ///     OPEN "old.txt" FOR OUTPUT AS #1 : CLOSE #1
    ///     KILL "old.txt"
    ///     PRINT MM.INFO(EXISTS FILE "old.txt")  ' Prints 0
    #[command("KILL file$")]
    fn delete_file(vm: &mut Vm, file: InlineString) -> Result<()> {
        access_card(vm, |card| card.remove(&file))
    }

    /// Creates the directory `directory$`, whose parent must exist.
    ///
    ///     MKDIR "saves"
    ///     PRINT MM.INFO(EXISTS DIR "saves")  ' Prints 1
    #[command("MKDIR directory$")]
    fn create_directory(vm: &mut Vm, directory: InlineString) -> Result<()> {
        access_card(vm, |card| card.create_dir(&directory))
    }

    /// Deletes `directory$`, which must be empty.
    ///
    ///     MKDIR "saves"
    ///     RMDIR "saves"
    ///     PRINT MM.INFO(EXISTS DIR "saves")  ' Prints 0
    #[command("RMDIR directory$")]
    fn delete_directory(vm: &mut Vm, directory: InlineString) -> Result<()> {
        access_card(vm, |card| card.remove_dir(&directory))
    }

    /// Makes `directory$` the current directory, from which relative paths start.
    ///
    ///     MKDIR "A:/games"
    ///     CHDIR "A:/games"
    ///     PRINT CWD$  ' Prints A:/GAMES
    #[command("CHDIR directory$")]
    fn change_directory(vm: &mut Vm, directory: InlineString) -> Result<()> {
        access_card(
            vm,
            |card| if directory.is_empty() { Ok(()) } else { card.change_dir(&directory) },
        )
    }

    /// Copies the file `from$` to `to$`, replacing any file of that name.
    ///
    ///     OPEN "a.txt" FOR OUTPUT AS #1 : PRINT #1, "abc"; : CLOSE #1
    ///     COPY "a.txt" TO "b.txt"
    ///     PRINT MM.INFO(FILESIZE "b.txt")  ' Prints 3
    #[command("COPY from$ TO to$")]
    #[surplus_arguments(Ignored)]
    fn copy_file(vm: &mut Vm, from: InlineString, to: InlineString) -> Result<()> {
        let length = access_card(vm, |card| card.copy(&from, &to))?;
        charge_transfer(vm, 2 * length as usize);
        Ok(())
    }

    /// Renames or moves the file or directory `old$` to `new$`, which must not exist.
    ///
    ///     MKDIR "draft"
    ///     RENAME "draft" AS "final"
    ///     PRINT MM.INFO(EXISTS DIR "final")  ' Prints 1
    #[command("RENAME old$ AS new$")]
    #[surplus_arguments(Ignored)]
    fn rename_entry(vm: &mut Vm, old: InlineString, new: InlineString) -> Result<()> {
        access_card(vm, |card| card.rename(&old, &new))
    }

    /// Returns the current directory in upper case, such as `A:/GAMES`.
    ///
    ///     CHDIR "A:/"
    ///     PRINT CWD$  ' Prints A:/
    #[function("CWD$")]
    fn get_current_directory(vm: &mut Vm) -> Vec<u8> {
        vm.machine.card.current_dir()
    }

    /// Returns the current directory in upper case, ending in `/`.
    #[function("MM.INFO(DIRECTORY)")]
    fn get_current_directory_prefix(vm: &mut Vm) -> Vec<u8> {
        let mut name = vm.machine.card.current_dir();
        name.extend((!name.ends_with(b"/")).then_some(b'/'));
        name
    }

    /// Returns the first name that matches `pattern$`, in alphabetical order. `DIR$()` then returns
    /// each further name, and finally "". `pattern$` may start with a path and contain `*` and `?`.
    /// `kind` is FILE (the default), DIR or ALL.
    ///
    ///     MKDIR "level1" : MKDIR "level2"
    ///     PRINT DIR$("level*", DIR)  ' Prints level1
    ///     PRINT DIR$()               ' Prints level2
    #[function("DIR$([pattern$ [, kind]])")]
    fn get_next_name(
        vm: &mut Vm,
        pattern: Option<InlineString>,
        kind: Option<KeywordArgument>,
    ) -> Result<Vec<u8>> {
        if let Some(pattern) = pattern {
            let filter = match kind.as_deref() {
                None | Some("FILE") => EntryFilter::Files,
                Some("DIR") => EntryFilter::Directories,
                Some("ALL") => EntryFilter::All,
                Some(_) => fail!("Invalid flag specification"),
            };
            vm.run_state().listing = Default::default();
            vm.run_state().listing =
                access_card(vm, |card| card.list_names(&pattern, filter))?.into_iter();
        }
        Ok(vm.run_state().listing.next().unwrap_or_default())
    }

    /// Prints the directories and then the files that match `pattern$`, by default all.
    #[command("FILES [pattern$]", "LIST FILES [pattern$]")]
    fn list_files(vm: &mut Vm, pattern: Option<InlineString>) -> Result<()> {
        let mut entries =
            access_card(vm, |card| card.list_entries(pattern.as_deref().unwrap_or(b"*")))?;
        entries.sort_by_key(|entry| !entry.is_dir);
        let lines = entries.iter().map(format_listing_line).collect::<Result<String>>()?;
        let directories = entries.partition_point(|entry| entry.is_dir);
        let summary =
            format!("{directories} directories, {} files\r\n", entries.len() - directories);
        vm.print(
            &[&vm.machine.card.current_dir()[..], b"\r\n", lines.as_bytes(), summary.as_bytes()]
                .concat(),
        )
    }

    /// Returns the length of `file$` in bytes: -1 if it does not exist, and -2 for a directory.
    ///
    ///     PRINT MM.INFO(FILESIZE "missing.txt")  ' Prints -1
    #[function("MM.INFO(FILESIZE file$)")]
    fn get_file_size(vm: &mut Vm, file: InlineString) -> Result<i64> {
        Ok(find_entry(vm, &file)?
            .map_or(-1, |found| if found.is_dir { -2 } else { found.size as i64 }))
    }

    /// Returns 1 if the file `file$` exists, and otherwise 0.
    ///
    ///     IF NOT MM.INFO(EXISTS FILE "saved.dat") THEN PRINT "new game"  ' Prints new game
    #[function("MM.INFO(EXISTS FILE file$)")]
    fn is_file(vm: &mut Vm, file: InlineString) -> Result<bool> {
        Ok(find_entry(vm, &file)?.is_some_and(|found| !found.is_dir))
    }

    /// Returns 1 if the directory `directory$` exists, and otherwise 0.
    ///
    ///     MKDIR "levels"
    ///     PRINT MM.INFO(EXISTS DIR "levels")  ' Prints 1
    #[function("MM.INFO(EXISTS DIR directory$)")]
    fn is_directory(vm: &mut Vm, directory: InlineString) -> bool {
        vm.charge(cost::CARD_ACCESS, 1);
        directory.is_empty()
            || vm.machine.card.find_entry(&directory).is_some_and(|found| found.is_dir)
    }

    /// Returns the modification time of `file$` as `yyyy-mm-dd hh:mm:ss` in UTC, or "" if it does
    /// not exist.
    #[function("MM.INFO(MODIFIED file$)")]
    fn get_modification_time(vm: &mut Vm, file: InlineString) -> Result<String> {
        find_entry(vm, &file)?
            .map_or(Ok(String::new()), |found| dates::format_file_date(found.modified))
    }

    /// Returns the size in bytes of the disk that holds the SD card's directory.
    #[function("MM.INFO(DISK SIZE)")]
    fn get_disk_size(vm: &mut Vm) -> Result<i64> {
        Ok(vm.machine.card.disk_space()?.total as i64)
    }

    /// Returns the free bytes on the disk that holds the SD card's directory.
    #[function("MM.INFO(FREE SPACE)")]
    fn get_free_space(vm: &mut Vm) -> Result<i64> {
        Ok(vm.machine.card.disk_space()?.free as i64)
    }

    /// Returns the state of the SD card, which is always `Ready`.
    #[function("MM.INFO(SDCARD)")]
    fn get_card_status() -> &'static str {
        "Ready"
    }
);

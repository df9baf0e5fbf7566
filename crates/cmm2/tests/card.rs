//! The SD card, on a file system in memory.

use std::rc::Rc;

use mmbasic_cmm2::Result;
use mmbasic_cmm2::card::{
    Access, BackupRam, EntryFilter, FileTable, SdCard, with_default_extension,
};
use mmbasic_vfs::MemoryFileSystem;

/// Returns a card that holds `Art/Ship.PNG`.
fn create_card() -> SdCard {
    SdCard::new(Rc::new(MemoryFileSystem::with_files([("Art/Ship.PNG", "ship")]).unwrap()))
}

fn get_errno<T: std::fmt::Debug>(result: Result<T>) -> u8 {
    result.unwrap_err().number()
}

fn assert_refused<T: std::fmt::Debug>(result: Result<T>) {
    let error = result.unwrap_err();
    assert!(error.hint().is_some_and(|hint| hint.contains("--sd")), "{error:?}");
}

fn list_names(card: &SdCard, pattern: &str, filter: EntryFilter) -> Vec<String> {
    let entries = card.list_names(pattern.as_bytes(), filter).unwrap();
    entries.into_iter().map(|name| String::from_utf8(name).unwrap()).collect()
}

#[test]
fn every_fat_spelling_finds_the_file() {
    let mut card = create_card();
    card.change_dir(b"art").unwrap();
    assert_eq!(card.current_dir(), b"A:/ART");
    for name in
        ["ship.png", ".\\SHIP.png", "a:/art/ship.png", "B:ART\\ship.png ", "../Art//Ship.PNG"]
    {
        assert_eq!(card.read(name.as_bytes()).unwrap(), b"ship", "{name}");
    }
    assert_eq!(card.to_absolute(b"..\\x.bas"), b"A:/x.bas");
    let host = card.resolve_path(b"ship.png").unwrap();
    assert_eq!(card.find_name(&host).unwrap(), b"A:/Art/Ship.PNG");
}

#[test]
fn code_page_437_and_utf_8_name_the_same_file() {
    let card = create_card();
    card.write(b"caf\x82.txt", b"1").unwrap();
    card.write("CAFÉ.TXT".as_bytes(), b"2").unwrap();
    assert_eq!(card.list_names(b"*", EntryFilter::Files).unwrap(), [b"caf\x82.txt"]);
    assert!(card.resolve_path(b"CAF\x90.TXT").unwrap().ends_with("café.txt"));
}

#[test]
fn a_latin_1_name_reads_an_existing_file_but_does_not_overwrite_it() {
    let card = create_card();
    card.write("café.txt".as_bytes(), b"stored").unwrap();
    assert_eq!(card.read(b"caf\xE9.txt").unwrap(), b"stored");
    card.write(b"caf\xE9.txt", b"theta").unwrap();
    assert_eq!(card.read(b"caf\xE9.txt").unwrap(), b"theta");
    assert_eq!(card.read(b"caf\x82.txt").unwrap(), b"stored");
}

#[test]
fn errors_have_the_firmwares_numbers() {
    let card = create_card();
    assert_eq!(get_errno(card.read(b"missing")), 4);
    assert_eq!(get_errno(card.read(b"missing/file")), 5);
    assert_eq!(get_errno(card.create_dir(b"missing/directory")), 5);
    assert_eq!(get_errno(card.write(b"what?", b"")), 6);
    assert_eq!(get_errno(card.remove_dir(b"/")), 6);
    assert_eq!(get_errno(card.remove_dir(b"art")), 7);
    assert_eq!(get_errno(card.create_dir(b"ART")), 8);
    assert_eq!(get_errno(card.rename(b"art/ship.png", b"art")), 8);
}

#[test]
fn no_name_leads_above_the_root() {
    let mut card = create_card();
    assert_refused(card.read(b"../secret.txt"));
    assert_refused(card.remove(b"art\\..\\..\\secret.txt"));
    assert_refused(card.copy(b"art/ship.png", b"A:/../secret.txt"));
    assert_refused(card.rename(b"art", b"../moved"));
    card.change_dir(b"art/../..").unwrap();
    assert_eq!(card.current_dir(), b"A:/");
    assert_eq!(get_errno(card.read(b"secret.txt")), 4);
}

#[test]
fn names_that_differ_by_more_than_case_are_different_files() {
    let card = create_card();
    card.write("straße.txt".as_bytes(), b"sharp s").unwrap();
    card.write(b"strasse.txt", b"double s").unwrap();
    assert_eq!(card.read("STRAßE.TXT".as_bytes()).unwrap(), b"sharp s");
    assert_eq!(list_names(&card, "*SS*", EntryFilter::Files), ["strasse.txt"]);
}

#[test]
fn backup_ram_reads_its_fallback_until_it_is_written_or_cleared() {
    let fallback = Rc::new(MemoryFileSystem::default());
    let fallback_ram = BackupRam::new(fallback.clone(), None);
    fallback_ram.write(b"old").unwrap();
    let backup_ram = BackupRam::new(Rc::new(MemoryFileSystem::default()), Some(fallback));
    assert_eq!(backup_ram.read(), Ok(Some(b"old".into())));
    backup_ram.write(b"new").unwrap();
    assert_eq!(backup_ram.read(), Ok(Some(b"new".into())));
    backup_ram.clear(b"empty").unwrap();
    assert_eq!(backup_ram.read(), Ok(Some(b"empty".into())));
    assert_eq!(fallback_ram.read(), Ok(Some(b"old".into())));
    fallback_ram.clear(b"empty").unwrap();
    assert_eq!(fallback_ram.read(), Ok(None));
}

#[test]
fn copying_or_renaming_a_file_onto_itself_keeps_it() {
    let card = create_card();
    card.copy(b"art/ship.png", b"ART/SHIP.PNG").unwrap();
    card.rename(b"art/ship.png", b"art/ship.png").unwrap();
    assert_eq!(list_names(&card, "art/s???.*", EntryFilter::Files), ["ship.png"]);
    assert_eq!(card.read(b"art/ship.png").unwrap(), b"ship");
}

#[test]
fn one_position_serves_reading_and_writing() {
    let card = create_card();
    let mut files = FileTable::default();
    files.open(&card, b"art/ship.png", Access::Random, 1).unwrap();
    files.write(1, b"yard").unwrap();
    assert_eq!((files.length(1), files.location(1), files.is_at_end(1)), (Ok(8), Ok(9), Ok(true)));
    files.seek(1, 2).unwrap();
    assert_eq!(files.read(1, 1).unwrap(), b"h");
    files.write(1, b"o").unwrap();
    assert_eq!(files.read(1, 99).unwrap(), b"pyard");
    files.close_all().unwrap();
    assert_eq!(card.read(b"art/ship.png").unwrap(), b"shopyard");
}

#[test]
fn lines_are_read_as_the_line_editor_would() {
    let card = create_card();
    let longest = [b'x'; 255];
    let text = [b"\xEF\xBB\xBFa\tb\r\nxy\x08z\n", &longest[..], b"\r\n", &longest, b"x"].concat();
    card.write(b"text", &text).unwrap();
    let mut files = FileTable::default();
    files.open(&card, b"text", Access::Input, 10).unwrap();
    for line in [&b"a b"[..], b"xz", &longest] {
        assert_eq!(files.read_line(10).unwrap(), line);
    }
    assert_eq!(files.read_line(10).unwrap_err().message(), "Line is too long");
    assert_eq!((files.is_at_end(10), files.read_line(10)), (Ok(true), Ok(vec![])));
}

#[test]
fn a_serial_port_discards_output_and_receives_nothing() {
    let mut files = FileTable::default();
    files.open_port(b"com1:9600", 1).unwrap();
    files.write(1, b"AT").unwrap();
    assert_eq!((files.location(1), files.read(1, 9)), (Ok(0), Ok(vec![])));
    assert!(files.open_port(b"COM1:", 2).is_err());
    assert_eq!(files.write(11, b"").unwrap_err().message(), "File number");
}

#[test]
fn an_extension_is_added_only_to_a_name_without_one() {
    assert_eq!(with_default_extension(b"../v1.0/game", "BAS"), b"../v1.0/game.BAS");
    assert_eq!(with_default_extension(b"game.txt", "BAS"), b"game.txt");
}

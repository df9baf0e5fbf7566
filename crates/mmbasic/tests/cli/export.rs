//! `mmbasic export`, with a stand-in for the player. `crates/web/tests` runs real pages.

use crate::TestDirectory;

const PLAYER: &str = "<!-- An mmbasic page -->\n{{title}}\n{{about}}\n{{data}}";

fn create_directory(files: &[(&str, &str)]) -> TestDirectory {
    let directory = TestDirectory::with_files(files);
    directory.write("player.html", PLAYER);
    directory
}

/// Returns the names of the files that `mmbasic export arguments` reports as packed.
fn list_packed_files(directory: &TestDirectory, arguments: &str) -> Vec<String> {
    let output =
        directory.run(&format!("export --player player.html {arguments}")).assert_status(0);
    output.stdout.lines().filter_map(|line| line.strip_prefix("packed ")).map(Into::into).collect()
}

#[test]
fn a_program_is_packed_with_its_visible_files_and_its_includes() {
    let directory = create_directory(&[
        ("game/x.bas", "#INCLUDE \"../lib/a.inc\""),
        ("game/art/ship.spr", ""),
        ("game/notes/plan.txt", ""),
        ("game/old.BAK", ""),
        ("game/.git/config", ""),
        ("game/.env", ""),
        ("lib/a.inc", ""),
        ("lib/unused.inc", ""),
    ]);
    let arguments = "--exclude ./notes/ --exclude *.bak -o game/x.html game/x.bas";
    let expected = ["game/art/ship.spr", "game/x.bas", "lib/a.inc"];
    assert_eq!(list_packed_files(&directory, arguments), expected);
    let page = directory.read("game/x.html");
    assert!(page.contains(r#""program":"game/x.bas""#) && page.contains("SIL OPEN FONT LICENSE"));
    // The first page is not packed into the second.
    assert_eq!(list_packed_files(&directory, arguments), expected);
    assert_eq!(directory.read("game/x.html"), page);
}

#[test]
fn a_directory_runs_its_main_program_or_opens_the_file_manager() {
    let directory = create_directory(&[
        ("maze/maze.bas", ""),
        ("maze/edit.bas", ""),
        ("two/a.bas", ""),
        ("two/b.bas", ""),
    ]);
    list_packed_files(&directory, "maze");
    assert!(directory.read("maze.html").contains(r#""program":"maze.bas""#));
    list_packed_files(&directory, "two");
    assert!(directory.read("two.html").contains(r#""program":null,"opensFileManager":true"#));
    assert!(list_packed_files(&directory, "").contains(&"asteroids.bas".into()));
    assert!(directory.read("mmbasic.html").contains(r#""program":null,"opensFileManager":false"#));
}

#[test]
fn the_users_text_is_escaped() {
    let directory = create_directory(&[("x.bas", "' </script>"), ("a&lt;{{data}}", "")]);
    list_packed_files(&directory, "--title <b>{{about}} --args </script> x.bas");
    let page = directory.read("x.html");
    assert!(page.contains("\n&lt;b&gt;{{about}}\n") && page.contains("a&amp;lt;{{data}}"));
    assert_eq!(page.matches("</script>").count(), 2);
}

#[test]
fn a_page_that_would_not_work_is_not_written() {
    let directory = create_directory(&[
        ("game/x.bas", "#INCLUDE \"a\""),
        ("game/a.inc", ""),
        ("empty/a.txt", ""),
    ]);
    let export = |arguments| directory.run(&format!("export --player {arguments}"));
    export("player.html --exclude *.inc game").assert_status(1).assert_stderr_contains("--exclude");
    export("player.html empty").assert_status(2).assert_stderr_contains("no .bas file");
    export("player.html -o game/x.bas game")
        .assert_status(2)
        .assert_stderr_contains("BASIC source");
    export("game/a.inc game").assert_status(2).assert_stderr_contains("cargo install-player");
    assert_eq!(directory.list_names(), ["empty", "game", "player.html"]);
}

#[cfg(target_os = "linux")]
#[test]
fn nothing_unrelated_is_packed() {
    use std::os::unix::fs::symlink;

    let directory = create_directory(&[
        ("game/x.bas", ""),
        ("game/.token", ""),
        ("game/what?", ""),
        ("x.bas", ""),
        ("diary.txt", ""),
    ]);
    for (target, link) in [("../diary.txt", "outside"), (".token", "hidden"), (".", "cycle")] {
        symlink(target, directory.path("game").join(link)).unwrap();
    }
    assert_eq!(list_packed_files(&directory, "game/x.bas"), ["x.bas"]);

    let export_at_home = |arguments| -> crate::RunOutput {
        let mut command = directory.command(arguments);
        command.env("HOME", directory.0.path()).env_remove("XDG_DATA_HOME").output().unwrap().into()
    };
    export_at_home("export --player player.html x.bas").assert_stdout_contains("x.html: 1 file,");
    export_at_home("export x.bas").assert_status(2).assert_stderr_contains("cargo install-player");

    directory.write("game/X.BAS", "");
    directory.run("export --player player.html game").assert_stderr_contains("letter case");
}

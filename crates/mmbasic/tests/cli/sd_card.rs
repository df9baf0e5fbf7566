//! What a program can read and change on the host, with and without `--sd`.

use std::fs;
use std::io::Write;

use crate::{RunOutput, TestDirectory};

const GAME: &str = "project/downloads/game";
const WRITE_PROTECTED: &str = "The physical drive is write protected";

/// A scratch tree with its own home and temporary directories, and a checkout in `project`.
struct Tree(TestDirectory);

impl Tree {
    fn new() -> Self {
        Self(TestDirectory::with_files(&[
            ("home/notes.txt", "notes"),
            ("tmp/notes.txt", "notes"),
            ("project/.env", "secret"),
            ("project/.git/config", "secret"),
            ("project/notes.txt", "notes"),
            ("project/downloads/notes.txt", "notes"),
            ("project/downloads/common/a.inc", "Print \"included\""),
            ("project/downloads/game/.env", "secret"),
            ("project/downloads/game/.git/hooks/sample", "secret"),
            ("project/downloads/game/level.dat", "level"),
        ]))
    }

    /// Runs the binary in `project`, with `input` as standard input.
    fn run_with_stdin(&self, arguments: &str, input: &str) -> RunOutput {
        let mut command = self.0.command(arguments);
        command.current_dir(self.0.path("project"));
        command.env("HOME", self.0.path("home")).env("TMPDIR", self.0.path("tmp"));
        command.env_remove("XDG_DATA_HOME").env_remove("XDG_CONFIG_HOME");
        let mut child = command.spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        child.wait_with_output().unwrap().into()
    }

    /// Saves `source` as `directory/x.bas`, and passes that to the binary after `options`.
    fn run_in(&self, directory: &str, options: &str, source: &str) -> RunOutput {
        self.0.write(&format!("{directory}/x.bas"), source);
        self.run_with_stdin(&format!("{options} ../{directory}/x.bas"), "")
    }

    fn run_game(&self, source: &str) -> RunOutput {
        self.run_in(GAME, "", source)
    }

    fn create_link(&self, name: &str, target: impl AsRef<std::path::Path>) {
        std::os::unix::fs::symlink(target, self.0.path(&format!("{GAME}/{name}"))).unwrap();
    }
}

fn read_statement(name: &str) -> String {
    format!("Open \"{name}\" For Input As #1 : Line Input #1, a$ : Print a$ : Close #1")
}

fn append_statement(name: &str) -> String {
    format!("Open \"{name}\" For Append As #1 : Print #1, \"+\"; : Close #1")
}

/// Returns one statement for each way of changing the existing file `name`.
fn list_modifications(name: &str) -> Vec<String> {
    let templates = [
        "Open {} For Output As #1",
        "Open {} For Append As #1",
        "Open {} For Random As #1",
        "Kill {}",
        "Rename {} As \"moved\"",
        "Copy \"x.bas\" To {}",
        "Save Image {}",
    ];
    templates.map(|template| template.replace("{}", &format!("\"{name}\""))).into()
}

#[test]
fn the_default_card_is_the_programs_directory_whatever_the_current_one() {
    let tree = Tree::new();
    for statement in ["Kill \"../../notes.txt\"".into(), read_statement("A:/notes.txt")] {
        tree.run_game(&statement)
            .assert_status(1)
            .assert_stdout("")
            .assert_stderr_contains("--sd DIR");
    }
    tree.run_game("Kill \"A:/level.dat\" : MkDir \"a\" : RmDir \"a\"").assert_status(0);
    assert!(!tree.0.path(GAME).join("level.dat").exists());
}

#[test]
fn an_include_widens_the_card_for_reading_only() {
    let tree = Tree::new();
    let run = |statement: &str| tree.run_game(&format!("#Include \"../COMMON/a\"\n{statement}"));
    run(&read_statement("../notes.txt")).assert_status(0).assert_stdout("included\nnotes\n");
    run(&append_statement("scores.txt")).assert_status(0);
    let others = [
        "MkDir \"../new\"",
        "Rename \"level.dat\" As \"../new\"",
        "Rename \"A:/game\" As \"../new\"",
    ];
    for statement in list_modifications("../notes.txt").into_iter().chain(others.map(Into::into)) {
        run(&statement)
            .assert_status(1)
            .assert_stderr_contains(WRITE_PROTECTED)
            .assert_stderr_contains("--sd");
    }
    assert_eq!(tree.0.read("project/downloads/notes.txt"), "notes");
}

#[test]
fn an_include_never_widens_the_card_to_a_shared_directory() {
    let tree = Tree::new();
    tree.0.write("home/Downloads/a.inc", "Print \"included\"");
    let run = tree.run_in("home/Downloads/game", "", "#Include \"../a.inc\"\nPrint Cwd$");
    run.assert_status(0).assert_stdout("included\nA:/\n");
}

#[test]
fn a_chained_program_loads_its_includes_and_gains_no_access() {
    let tree = Tree::new();
    tree.0.write(&format!("{GAME}/next.bas"), "#Include \"../common/a\"\nKill \"../notes.txt\"");
    tree.run_game("Run \"next\"")
        .assert_status(1)
        .assert_stdout("included\n")
        .assert_stderr_contains("--sd DIR");
}

#[test]
fn a_program_run_from_the_prompt_gets_its_own_card() {
    let tree = Tree::new();
    tree.0.write(&format!("{GAME}/x.bas"), "Kill \"../../notes.txt\"");
    tree.run_with_stdin("", "RUN \"downloads/game/x\"\n")
        .assert_status(1)
        .assert_stderr_contains("--sd DIR");
    tree.0.write(&format!("{GAME}/x.bas"), "Print Cwd$");
    let run =
        tree.run_with_stdin("", "RUN \"downloads/game/x\"\nPrint Cwd$\nKill \"A:/notes.txt\"\n");
    run.assert_status(0).assert_stdout("A:/\nA:/DOWNLOADS/GAME\n");
}

#[test]
fn a_piped_program_does_not_own_the_current_directory() {
    Tree::new()
        .run_with_stdin("/dev/stdin", "Kill \"notes.txt\"")
        .assert_status(1)
        .assert_stderr_contains(WRITE_PROTECTED);
}

#[test]
fn sd_confines_the_includes_of_every_command() {
    let tree = Tree::new();
    tree.create_link("link.inc", "../common/a.inc");
    tree.create_link("common", "../common");
    for name in ["../common/a", "link", "common/a", "A:/common/a"] {
        for command in ["", "check", "profile", "-i", "compare downloads/game/x.bas"] {
            let options = format!("{command} --sd downloads/game");
            let run = tree.run_in(GAME, &options, &format!("#Include \"{name}\"")).assert_status(1);
            let output = run.stdout + &run.stderr;
            assert!(output.contains("Could not find") && !output.contains("included"), "{output}");
            assert!(!name.starts_with("..") || output.contains("--sd DIR"), "{output}");
        }
    }
    tree.run_with_stdin("--sd downloads/game downloads/game/link.inc", "")
        .assert_status(2)
        .assert_stderr_contains("--sd DIR");
    tree.run_in(GAME, "--sd downloads", "#Include \"A:/game/link\"").assert_stdout("included\n");
}

#[test]
fn sd_gives_full_access_to_its_directory() {
    let tree = Tree::new();
    let source = read_statement("A:/.env") + " : Kill \"A:/notes.txt\"";
    tree.run_in(GAME, "--sd .", &source).assert_status(0).assert_stdout("secret\n");
    tree.run_in("home", "--sd ../home", "Kill \"notes.txt\"").assert_status(0);
}

#[test]
fn symbolic_links_are_followed_only_within_the_card() {
    let tree = Tree::new();
    tree.create_link("file.txt", "../notes.txt");
    tree.create_link("dangling.txt", "../new.txt");
    tree.create_link("parent", "..");
    tree.create_link("absolute.dat", tree.0.path(GAME).join("level.dat"));
    for options in ["", "--sd downloads/game"] {
        let mut statements = list_modifications("file.txt");
        statements.extend(list_modifications("parent/notes.txt"));
        statements.extend([read_statement("file.txt"), "Files \"parent/*\"".into()]);
        for statement in statements {
            tree.run_in(GAME, options, &statement)
                .assert_status(1)
                .assert_stdout("")
                .assert_stderr_contains("--sd DIR");
        }
        tree.run_in(GAME, options, &append_statement("dangling.txt")).assert_status(1);
        tree.run_in(GAME, options, "Print Dir$(\"*.txt\")").assert_stdout("\n");
        tree.run_in(GAME, options, &read_statement("absolute.dat")).assert_stdout("level\n");
    }
    assert_eq!(tree.0.read("project/downloads/notes.txt"), "notes");
    assert!(!tree.0.path("project/downloads/new.txt").exists());
}

#[test]
fn a_symbolic_link_does_not_make_another_file_source_text() {
    let tree = Tree::new();
    tree.create_link("hidden.inc", ".env");
    tree.create_link("other.inc", "../notes.txt");
    tree.create_link("link.bas", "../../.env");
    tree.run_in(GAME, "check", "#Include \"hidden.inc\"")
        .assert_status(1)
        .assert_stdout_contains("is hidden");
    tree.run_in(GAME, "check", "#Include \"other\"")
        .assert_status(1)
        .assert_stdout_contains("not a .inc file");
    tree.run_with_stdin("check downloads/game/link.bas", "")
        .assert_status(2)
        .assert_stderr_contains("symbolic link");
}

#[test]
fn a_golden_test_gets_only_the_symbolic_links_that_a_run_could_follow() {
    let tree = Tree::new();
    tree.create_link("hidden.txt", ".env");
    tree.create_link("inside.txt", "level.dat");
    tree.create_link("outside.txt", "../notes.txt");
    tree.0.write(&format!("{GAME}/x.out"), "inside.txt\n");
    tree.run_in(GAME, "test", "Print Dir$(\"*.txt\") Dir$()").assert_status(0);
}

#[test]
fn hidden_files_of_the_host_are_invisible() {
    let tree = Tree::new();
    tree.create_link("link.txt", ".env");
    tree.create_link("hooks", ".git/hooks");
    let reads = [".env", ".git/hooks/sample", "link.txt", "hooks/sample"].map(read_statement);
    let writes = [".git/hooks/new", "link.txt", "hooks/new"].map(append_statement);
    let others = ["Kill \".env\"", "Rename \".env\" As \"a\"", "ChDir \".git\""].map(String::from);
    for statement in reads.into_iter().chain(writes).chain(others) {
        tree.run_game(&statement)
            .assert_status(1)
            .assert_stdout("")
            .assert_stderr_contains("is hidden")
            .assert_stderr_contains("--sd DIR");
    }
    tree.run_game(&read_statement(".ENV")).assert_status(1).assert_stdout("");
    tree.run_game("Print Dir$(\"*\", All) Dir$() Dir$()").assert_stdout("level.datx.bas\n");
    tree.run_game(&append_statement(".env")).assert_status(0);
    assert_eq!(tree.0.read(&format!("{GAME}/.env")), "secret");
}

#[test]
fn a_program_keeps_hidden_files_of_its_own() {
    let tree = Tree::new();
    tree.run_game("MkDir \".settings\"").assert_status(0);
    let source = append_statement(".SETTINGS/.a") + ":" + &read_statement(".settings/.A");
    tree.run_game(&source).assert_stdout("+\n");
    tree.run_game(&source).assert_stdout("++\n");
    tree.run_game("Print Dir$(\".*\", All) Dir$()").assert_stdout(".settings\n");
    assert!(!tree.0.path(GAME).join(".settings").exists());
    tree.0.write(&format!("{GAME}/other.bas"), &read_statement(".settings@x.mmbasic/.a"));
    tree.run_with_stdin("downloads/game/other.bas", "")
        .assert_status(1)
        .assert_stderr_contains("is hidden");
}

#[test]
fn the_programs_directory_is_recognised_in_upper_case() {
    let tree = Tree::new();
    // As on a case-insensitive volume, `GAME` exists and is the same directory as `game`.
    let _ = std::os::unix::fs::symlink("game", tree.0.path("project/downloads/GAME"));
    let source = format!("#Include \"../common/a\"\n{}", append_statement("A:/GAME/.settings"));
    tree.run_game(&source).assert_status(0);
    assert_eq!(tree.0.read(&format!("{GAME}/.settings@x.mmbasic")), "+");
}

#[test]
fn in_a_shared_directory_a_program_changes_only_what_it_created() {
    let tree = Tree::new();
    for directory in ["home", "home/Desktop", "home/Documents", "home/Downloads", "tmp"] {
        tree.0.write(&format!("{directory}/notes.txt"), "notes");
        tree.0.write(&format!("{directory}/bin/tool"), "");
        let mut statements = list_modifications("notes.txt");
        statements.extend([append_statement("bin/new"), "Rename \"bin\" As \"b\"".into()]);
        for statement in statements {
            let run = tree.run_in(directory, "", &statement);
            run.assert_status(1)
                .assert_stderr_contains(WRITE_PROTECTED)
                .assert_stderr_contains("a directory of their own");
        }
        assert_eq!(tree.0.read(&format!("{directory}/notes.txt")), "notes");

        let save_score = append_statement("scores.txt") + ":" + &read_statement("scores.txt");
        tree.run_in(directory, "", &save_score).assert_stdout("+\n");
        tree.run_in(directory, "", &save_score).assert_stdout("++\n");
        tree.run_in(directory, "", "MkDir \"d\" : Rename \"scores.txt\" As \"d/s\"")
            .assert_status(0);
        tree.run_in(directory, "", "Kill \"d/s\" : RmDir \"d\" : n = 7 : Var Save n")
            .assert_status(0);
        tree.run_in(directory, "", "Var Restore : Print n").assert_stdout(" 7\n");
    }
}

#[test]
fn a_created_file_belongs_to_one_program_until_it_is_replaced() {
    let tree = Tree::new();
    tree.run_in("home", "", &append_statement("scores.txt")).assert_status(0);
    tree.0.write("home/other.bas", "Kill \"scores.txt\"");
    tree.run_with_stdin("../home/other.bas", "")
        .assert_status(1)
        .assert_stderr_contains(WRITE_PROTECTED);
    fs::rename(tree.0.path("home/notes.txt"), tree.0.path("home/scores.txt")).unwrap();
    tree.run_in("home", "", "Kill \"scores.txt\"")
        .assert_status(1)
        .assert_stderr_contains(WRITE_PROTECTED);
}

#[test]
fn variables_saved_in_the_current_directory_are_still_restored() {
    let tree = Tree::new();
    let saved_json = r#"{"N":["%",false,["BwAAAAAAAAA="]]}"#;
    tree.0.write("project/.saved-variables.json", saved_json);
    tree.run_game("Var Restore : Print n% : m% = 8 : Var Save m%").assert_stdout(" 7\n");
    tree.run_game("Var Restore : Print n% m% : Var Clear").assert_stdout(" 7 8\n");
    tree.run_game("Var Restore : Print n%").assert_stdout(" 0\n");
    assert_eq!(tree.0.read("project/.saved-variables.json"), saved_json);
}

#[test]
fn a_failed_var_save_keeps_the_earlier_variables() {
    let tree = Tree::new();
    tree.run_game("n = 7 : Var Save n").assert_status(0);
    tree.0.write(&format!("{GAME}/x.bas"), "Dim a(9999) : Var Save a()");
    let mut command = std::process::Command::new("sh");
    command.args(["-c", "trap '' XFSZ; ulimit -f 8; exec \"$0\" --headless downloads/game/x.bas"]);
    command.arg(env!("CARGO_BIN_EXE_mmbasic")).current_dir(tree.0.path("project"));
    RunOutput::from(command.output().unwrap()).assert_status(1);
    tree.run_game("Var Restore : Print n").assert_stdout(" 7\n");
}

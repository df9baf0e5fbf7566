//! The prompt on a pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::process::Child;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{LocalModes, tcgetattr};

use crate::TestDirectory;

const READ_TIMEOUT: Timespec = Timespec { tv_sec: 30, tv_nsec: 0 };

/// The binary, with its standard input and output on a pseudo-terminal. Dropping it kills that.
pub struct TerminalSession {
    pub child: Child,
    controller: File,
    terminal: File,
    /// The line editor saves its history there.
    _home: TestDirectory,
}

impl TerminalSession {
    pub fn start(directory: &TestDirectory, arguments: &str) -> Self {
        let controller = File::from(openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap());
        grantpt(&controller).and_then(|()| unlockpt(&controller)).unwrap();
        let name = ptsname(&controller, Vec::new()).unwrap().into_string().unwrap();
        let mut open_options = File::options();
        let terminal =
            open_options.read(true).write(true).custom_flags(libc::O_NOCTTY).open(name).unwrap();
        let home = TestDirectory::with_files(&[]);
        let mut command = directory.command(arguments);
        command.env("TERM", "xterm").env("HOME", home.path("")).env_remove("XDG_STATE_HOME");
        command.stdin(terminal.try_clone().unwrap()).stdout(terminal.try_clone().unwrap());
        Self { child: command.spawn().unwrap(), controller, terminal, _home: home }
    }

    /// Returns the output up to and including `ending`.
    pub fn read_until(&mut self, ending: &str) -> String {
        let mut output = Vec::new();
        while !output.ends_with(ending.as_bytes()) {
            let descriptors = &mut [PollFd::new(&self.controller, PollFlags::IN)];
            let is_readable = poll(descriptors, Some(&READ_TIMEOUT)).unwrap() > 0;
            assert!(is_readable, "no {ending:?} in {}", output.escape_ascii());
            let mut byte = [0];
            self.controller.read_exact(&mut byte).unwrap();
            output.extend(byte);
        }
        String::from_utf8_lossy(&output).into()
    }

    pub fn is_cooked(&self) -> bool {
        tcgetattr(&self.terminal).unwrap().local_modes.contains(LocalModes::ICANON)
    }

    fn type_text(&mut self, text: &str) {
        self.controller.write_all(text.as_bytes()).unwrap();
    }
}

impl Drop for TerminalSession {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn time_and_sound_go_on_at_the_prompt_on_the_cmm2_clock() {
    let directory = TestDirectory::with_files(&[]);
    let mut session = TerminalSession::start(&directory, "--clock cmm2 --mute --wav a.wav");
    session.read_until("> ");
    session.type_text("PLAY TONE 440, 440 : TIMER = 0 : PRINT 6 * 7\r");
    session.read_until(" 42\r");
    session.read_until("> ");
    std::thread::sleep(Duration::from_millis(200));
    session.type_text("PRINT TIMER > 150; UCASE$(\"end\")\r");
    assert!(session.read_until("END").ends_with(" 1END"));
    session.read_until("> ");
    session.type_text("QUIT\r");
    assert!(session.child.wait().unwrap().success());
    let samples = hound::WavReader::open(directory.path("a.wav")).unwrap().into_samples::<i16>();
    // 150 ms of two channels at 44.1 kHz, less a few zero crossings.
    assert!(samples.flatten().filter(|&sample| sample != 0).count() > 13_000);
}

#[test]
fn watch_restarts_from_the_prompt_and_from_a_running_program() {
    let directory = TestDirectory::with_program("PRINT \"first\" : ERROR \"stop\"");
    let save = |text: &str| {
        directory.write("new", text);
        std::fs::rename(directory.path("new"), directory.path("x.bas")).unwrap();
    };
    let mut session = TerminalSession::start(&directory, "-i --watch x.bas level");
    session.read_until("first");
    session.read_until("> ");
    session.type_text("half");
    session.read_until("half");
    save("PRINT \"second \" MM.CMDLINE$ : DO : PAUSE 5 : LOOP");
    session.read_until("second level");
    save("total = 6 : PRINT \"third\"");
    session.read_until("third");
    session.read_until("> ");
    session.type_text("PRINT total * 7\r");
    session.read_until(" 42\r");
}

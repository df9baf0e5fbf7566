//! What the fuzz targets share: loading from memory, and running on a machine with nothing attached.

use std::path::Path;
use std::rc::Rc;
use std::sync::{LazyLock, mpsc};
use std::{io, thread};

use mmbasic_builtins as builtins;
use mmbasic_cmm2::Time;
use mmbasic_cmm2::card::SdCard;
use mmbasic_interp::{Host, Interpreter, STACK_BYTES, Settings};
use mmbasic_syntax::Program;
use mmbasic_vfs::MemoryFileSystem;

/// Long enough for a few frames and some thousands of statements.
const BUDGET: Time = Time::from_millis(50);

/// Listens to everything, so that the mixer and the scan-out are fuzzed too.
struct Bystander;

impl Host for Bystander {
    fn write_console(&mut self, _bytes: &[u8]) -> io::Result<()> {
        Ok(())
    }

    fn real_time(&mut self) -> Time {
        Time::ZERO
    }

    fn sleep(&mut self, _duration: Time) {}

    fn needs_frame(&mut self, now: Time) -> bool {
        now < Time::from_millis(20)
    }

    fn needs_audio(&mut self) -> bool {
        true
    }
}

/// Loads `main`, with `include` as the text of the files `a.inc` and `try.inc`.
pub fn load(main: &[u8], include: &[u8]) -> Option<Program> {
    let includes = MemoryFileSystem::with_files([("a.inc", include), ("try.inc", include)]).ok()?;
    Program::load_source(&includes, Path::new("main.bas"), main, builtins::keyword_table()).ok()
}

/// Runs `source` on a scratch card whose one file, `input.dat`, holds `file`.
pub fn run(source: &[u8], file: &[u8]) {
    let (source, file) = (source.to_vec(), file.to_vec());
    run_on_interpreter_thread(move || run_here(&source, &file));
}

/// Calls `job` on a thread that has the interpreter's stack size, and waits for it.
pub fn run_on_interpreter_thread(job: impl FnOnce() + Send + 'static) {
    type Job = (Box<dyn FnOnce() + Send>, mpsc::Sender<()>);
    // One thread serves every run, because a machine's memory is reused by its thread, never freed.
    static JOBS: LazyLock<mpsc::Sender<Job>> = LazyLock::new(|| {
        let (sender, jobs) = mpsc::channel::<Job>();
        let serve = move || {
            for (job, done) in jobs {
                job();
                done.send(()).unwrap();
            }
        };
        thread::Builder::new().stack_size(STACK_BYTES).spawn(serve).unwrap();
        sender
    });
    let (done, finished) = mpsc::channel();
    JOBS.send((Box::new(job), done)).unwrap();
    finished.recv().unwrap();
}

fn run_here(source: &[u8], file: &[u8]) {
    let Some(program) = load(source, include_bytes!("../../try.inc")) else { return };
    let card = SdCard::new(Rc::new(MemoryFileSystem::with_files([("input.dat", file)]).unwrap()));
    let settings = Settings { stop_after: Some(BUDGET), ..Settings::default() };
    let mut interpreter =
        Interpreter::new(mmbasic_builtins::table(), settings, card, Box::new(Bystander));
    interpreter.start(program, b"");
    interpreter.run();
}

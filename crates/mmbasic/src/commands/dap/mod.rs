//! `mmbasic dap`: a Debug Adapter Protocol server on standard input and output.
//!
//! One thread only reads messages. The interpreter's thread answers them, between runs, at the
//! debugger's polls and at its stops.
//!
//! Invariant: every request gets one response, and no message ends the server except `disconnect`.

mod adapter;
mod breakpoints;
mod connection;
mod host;
mod inspection;
mod launch;

use std::cell::RefCell;
use std::rc::Rc;

use anyhow::Result;
use mmbasic_interp::{Host, RunOutcome};
use mmbasic_tools::debugger::{Breakpoints, Ending, run_debugger};
use mmbasic_tools::error_report::render_uncaught_error;
use serde_json::json;

use crate::desktop::{Desktop, window};
use crate::exit_status::ExitStatus;
use crate::output;
use crate::session::collect_source_paths;
use adapter::Adapter;
use connection::Connection;
use host::AdapterHost;

pub fn run() -> Result<ExitStatus> {
    window::run_with_window(|window| {
        let connection = Rc::new(Connection::open()?);
        let adapter = Rc::new(RefCell::new(Adapter::new(Rc::clone(&connection))));
        let (mut breakpoints, mut window) = (Breakpoints::default(), Some(window));
        loop {
            let Some((options, launch)) = adapter.borrow_mut().wait_for_launch(&mut breakpoints)
            else {
                return Ok(ExitStatus::Success);
            };
            // The first launch chooses the devices, because a process has one window.
            if let Some(window) = window.take() {
                adapter.borrow_mut().desktop = Some(Desktop::new(&options, window, false)?);
            }
            let desktop = adapter.borrow().desktop.clone().expect("it was created above");
            desktop.begin_run(&collect_source_paths(&launch.program), Default::default());
            let mut host: Box<dyn Host> =
                Box::new(AdapterHost::new(desktop, Rc::clone(&connection), options.headless));
            let ending = run_debugger(launch, &mut breakpoints, &mut host, adapter.clone());
            report_ending(&connection, ending);
        }
    })
}

fn report_ending(connection: &Connection, ending: Result<Ending, String>) {
    let status = match ending {
        Ok(Ending::Restart) => return,
        Ok(Ending::Quit) => None,
        Ok(Ending::Ended(outcome)) => {
            if let RunOutcome::Failed(error) = &outcome {
                let report = render_uncaught_error(error, &output::get_base_directory());
                connection
                    .send_output("stderr", &anstream::adapter::strip_str(&report).to_string());
            }
            Some(ExitStatus::from(&outcome))
        }
        Err(message) => {
            connection.send_output("stderr", &(message + "\n"));
            Some(ExitStatus::UsageError)
        }
    };
    if let Some(status) = status {
        connection.send_event("exited", json!({ "exitCode": status as i32 }));
    }
    connection.send_event("terminated", json!({}));
}

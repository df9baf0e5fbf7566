//! The `create_command` binary, run as a child process.

mod advice;
mod asteroids;
mod check;
mod compare;
mod debug_adapter;
mod debug_prompt;
mod engine_safety;
mod export;
#[path = "../../src/framing.rs"]
mod framing;
mod golden_runner;
mod language_server;
mod layers;
mod licenses;
mod limits;
mod output_files;
mod profile_counts;
mod profile_frames;
mod profile_range;
mod profiling;
mod prompt;
mod recording;
mod replay;
mod repository;
mod running;
#[cfg(unix)]
mod sd_card;
#[cfg(unix)]
mod shell;
mod stopping;
mod support;
#[cfg(unix)]
mod terminal_session;
mod timings;
mod tools;
mod zip_files;

use support::{RunOutput, TestDirectory, create_command};

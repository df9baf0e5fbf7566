//! Tests of the builtin table, and of BASIC programs that need a custom host. They are one
//! binary so that the engine is linked once.

mod controllers;
mod examples;
mod idle_loops;
mod manual;
mod parameters;
mod support;

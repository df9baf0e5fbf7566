//! Tests that load source text and compare a plain-text rendering of the result.

mod expressions;
mod files;
mod ignored_text;
mod keywords;
mod limits;
mod links;
mod properties;
mod render;
mod statements;
mod support;
mod visitor;

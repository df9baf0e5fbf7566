mod cache;
mod support;
mod vectors;

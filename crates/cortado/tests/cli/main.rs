//! Uses the commands, and what they write, as a user would.

mod bad_input;
mod build;
mod debugging;
mod examples;
mod heap;
mod hosts;
mod interop;
mod jasmin;
mod loader;
mod main_class;
mod platform;
mod reflection;
mod run;
mod sandbox;
mod threads;
mod why;

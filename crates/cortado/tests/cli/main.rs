//! Uses the commands, and what they write, as a user would.

mod advice;
mod bad_input;
mod build;
#[cfg(target_os = "linux")]
mod caches;
mod class_library;
mod code_sources;
mod components;
mod coordinates;
mod copies;
mod debugging;
mod defined;
mod diagnostics;
#[cfg(unix)]
mod distribution;
mod examples;
#[cfg(unix)]
mod files;
mod heap;
mod hosts;
mod http;
mod interop;
mod jasmin;
mod javac;
mod jdk_files;
mod limits;
mod linking;
mod loader;
mod main_class;
mod management;
mod maven;
mod misses;
mod network;
mod no_guess;
mod packages;
mod pages;
mod platform;
#[cfg(unix)]
mod preferences;
mod process;
mod recording;
mod reflection;
mod resources;
mod run;
mod safeguards;
mod sandbox;
#[cfg(unix)]
mod serve;
#[cfg(unix)]
mod shared_metadata;
mod sockets;
mod threads;
mod traces;
mod verify;
#[cfg(unix)]
mod watch;
mod weak_references;
mod web;
mod why;
mod wit;

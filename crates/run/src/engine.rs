//! Compiles a module or a component to machine code, with Wasmtime's settings.

use std::num::NonZero;
use std::sync::Arc;

use wasmtime::{Cache, CacheConfig, Collector, Config, Engine, Inlining, StoreLimits, StoreLimitsBuilder};

use crate::code_cache::CodeCache;
use crate::{Error, Options};

/// A JVM's default is 1 MiB, but a Wasm frame that holds inlined methods can be many times the size of theirs.
pub(crate) const WASM_STACK: usize = 64 << 20;

/// The deepest Wasm frame may still call the collector or WASI.
pub(crate) const THREAD_STACK: usize = WASM_STACK + (8 << 20);

/// Pages are committed only when they are touched. A heap that starts empty collects often while it grows, and Wasmtime
/// 48 reports a false out-of-memory for some sizes of its first allocation.
const INITIAL_HEAP: u64 = 64 << 20;
const PAGE: u64 = 64 << 10;

/// As many as a Java stack trace can use.
pub(crate) const MAX_FRAMES: usize = 1088;

/// A module with fewer bytes is compiled too quickly for a [`CodeCache`] to be worth its file.
const LARGE_MODULE: usize = 200 << 10;

pub(crate) fn compile<T>(
    module: &[u8],
    options: &Options,
    from_binary: impl FnOnce(&Engine, &[u8]) -> wasmtime::Result<T>,
) -> Result<T, Error> {
    let file = options.code_cache.clone().filter(|_| module.len() >= LARGE_MODULE);
    let cache = file.map(|file| Arc::new(CodeCache::new(file)));
    let engine = new(options, cache.clone()).map_err(Error::engine)?;
    let module = from_binary(&engine, module).map_err(Error::module)?;
    _ = cache.map(|cache| cache.save());
    Ok(module)
}

pub(crate) fn limits(options: &Options) -> StoreLimits {
    StoreLimitsBuilder::new().memory_size(options.max_memory.unwrap_or(usize::MAX)).build()
}

fn new(options: &Options, code_cache: Option<Arc<CodeCache>>) -> wasmtime::Result<Engine> {
    let mut config = Config::new();
    let initial_heap = options.max_memory.map_or(INITIAL_HEAP, |limit| INITIAL_HEAP.min(limit as u64 / PAGE * PAGE));
    config.collector(Collector::Copying).gc_heap_initial_size(initial_heap);
    // This adds a check to every loop and call.
    config.epoch_interruption(options.timeout.is_some());
    // A component runs on a fiber.
    config.max_wasm_stack(WASM_STACK).async_stack_size(THREAD_STACK);
    // The compiler has inlined already, and Wasmtime's inliner can take gigabytes on a whole program.
    config.compiler_inlining(Inlining::No);
    config.wasm_branch_hinting(true);
    config.wasm_backtrace_max_frames(NonZero::new(MAX_FRAMES));
    // Wasmtime walks its stack by frame pointers. Only Windows needs the tables.
    config.native_unwind_info(cfg!(windows));
    // The caches only save time, so a user without a writable cache folder goes without.
    let mut module_cache = CacheConfig::new();
    // The program waits while its code is compressed.
    module_cache.with_baseline_compression_level(1);
    config.cache(Cache::new(module_cache).ok());
    if let Some(cache) = code_cache {
        config.enable_incremental_compilation(cache)?;
    }
    Engine::new(&config)
}

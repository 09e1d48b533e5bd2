;; Writes its arguments and then its input to stdout, and its environment to stderr. Strings end in NUL. If a write
;; fails, it exits with the error number. It grows its memory first, so that a host's old views of it are detached.
(module
  (import "wasi_snapshot_preview1" "fd_write" (func $fd_write (param i32 i32 i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "fd_read" (func $fd_read (param i32 i32 i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "args_sizes_get" (func $args_sizes_get (param i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "args_get" (func $args_get (param i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "environ_sizes_get" (func $environ_sizes_get (param i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "environ_get" (func $environ_get (param i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "proc_exit" (func $proc_exit (param i32)))
  ;; 0: an I/O vector. 8: a count. 12: a size. 16: pointers to strings. 65536: the buffer.
  (memory (export "memory") 1)

  (func $write (param $fd i32) (param $from i32) (param $end i32) (local $error i32)
    (loop $rest
      (if (i32.lt_u (local.get $from) (local.get $end))
        (then
          (i32.store (i32.const 0) (local.get $from))
          (i32.store (i32.const 4) (i32.sub (local.get $end) (local.get $from)))
          (if (local.tee $error (call $fd_write (local.get $fd) (i32.const 0) (i32.const 1) (i32.const 8)))
            (then (call $proc_exit (local.get $error))))
          (local.set $from (i32.add (local.get $from) (i32.load (i32.const 8))))
          (br $rest)))))

  (func $end (param $size_at i32) (result i32)
    (i32.add (i32.const 65536) (i32.load (local.get $size_at))))

  (func (export "_start")
    (drop (call $args_sizes_get (i32.const 8) (i32.const 12)))
    (drop (memory.grow (i32.const 32)))
    (drop (call $args_get (i32.const 16) (i32.const 65536)))
    ;; The first argument is the program's name.
    (if (i32.gt_u (i32.load (i32.const 8)) (i32.const 1))
      (then (call $write (i32.const 1) (i32.load (i32.const 20)) (call $end (i32.const 12)))))

    (drop (call $environ_sizes_get (i32.const 8) (i32.const 12)))
    (drop (call $environ_get (i32.const 16) (i32.const 65536)))
    (call $write (i32.const 2) (i32.const 65536) (call $end (i32.const 12)))

    (loop $copy
      (i32.store (i32.const 0) (i32.const 65536))
      (i32.store (i32.const 4) (i32.const 0x100000))
      (if (call $fd_read (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 8)) (then unreachable))
      (if (i32.load (i32.const 8))
        (then (call $write (i32.const 1) (i32.const 65536) (call $end (i32.const 8))) (br $copy))))))

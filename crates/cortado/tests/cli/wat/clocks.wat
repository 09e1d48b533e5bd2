;; Sleeps for 50 ms, and writes four 64-bit numbers: the time of day, the monotonic time that the sleep took, the user
;; data of the sleep's event, and the last 8 of 100,000 random bytes.
(module
  (import "wasi_snapshot_preview1" "fd_write" (func $fd_write (param i32 i32 i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "clock_time_get" (func $clock_time_get (param i32 i64 i32) (result i32)))
  (import "wasi_snapshot_preview1" "random_get" (func $random_get (param i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "poll_oneoff" (func $poll_oneoff (param i32 i32 i32 i32) (result i32)))
  ;; 0: an I/O vector. 8: a result. 32: the four numbers. 64: the subscription. 128: the event. 1000: random bytes.
  (memory (export "memory") 2)

  (func $time (param $clock i32) (result i64)
    (if (call $clock_time_get (local.get $clock) (i64.const 1) (i32.const 8)) (then unreachable))
    (i64.load (i32.const 8)))

  (func (export "_start") (local $before i64)
    (i64.store (i32.const 32) (call $time (i32.const 0)))

    (i64.store (i32.const 64) (i64.const 77))
    (i32.store (i32.const 80) (i32.const 1))
    (i64.store (i32.const 88) (i64.const 50_000_000))
    (local.set $before (call $time (i32.const 1)))
    (if (call $poll_oneoff (i32.const 64) (i32.const 128) (i32.const 1) (i32.const 8)) (then unreachable))
    (i64.store (i32.const 40) (i64.sub (call $time (i32.const 1)) (local.get $before)))
    (i64.store (i32.const 48) (i64.load (i32.const 128)))

    (if (call $random_get (i32.const 1000) (i32.const 100_000)) (then unreachable))
    (i64.store (i32.const 56) (i64.load (i32.const 100_992)))

    (i32.store (i32.const 0) (i32.const 32))
    (i32.store (i32.const 4) (i32.const 32))
    (drop (call $fd_write (i32.const 1) (i32.const 0) (i32.const 1) (i32.const 8)))))

;; Writes "é\nend" to stdout a byte at a time and "oops\n" to stderr, and exits with 40 plus the number of times that
;; this instance has run. It also uses what compiled programs need: a start function, GC, exceptions and tail calls.
(module
  (import "wasi_snapshot_preview1" "fd_write" (func $fd_write (param i32 i32 i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "proc_exit" (func $proc_exit (param i32)))
  (type $counter (struct (field (mut i32))))
  (tag $thrown)
  (global $status (mut (ref null $counter)) (ref.null $counter))
  (memory (export "memory") 1)
  (data (i32.const 16) "é\nendoops\n")

  (func $initialize (global.set $status (struct.new $counter (i32.const 40))))
  (start $initialize)

  (func $write (param $fd i32) (param $from i32) (param $length i32)
    (i32.store (i32.const 0) (local.get $from))
    (i32.store (i32.const 4) (local.get $length))
    (drop (call $fd_write (local.get $fd) (i32.const 0) (i32.const 1) (i32.const 8))))

  (func $spell (param $at i32)
    (if (i32.eq (local.get $at) (i32.const 22)) (then (throw $thrown)))
    (call $write (i32.const 1) (local.get $at) (i32.const 1))
    (return_call $spell (i32.add (local.get $at) (i32.const 1))))

  (func (export "_start")
    (block $spelt (try_table (catch $thrown $spelt) (call $spell (i32.const 16))))
    (call $write (i32.const 2) (i32.const 22) (i32.const 5))
    (struct.set $counter 0 (global.get $status) (i32.add (struct.get $counter 0 (global.get $status)) (i32.const 1)))
    (block $caught (try_table (catch $thrown $caught) (call $proc_exit (struct.get $counter 0 (global.get $status)))))
    unreachable))

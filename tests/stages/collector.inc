// The least that the linear heap needs of its collector. `Heap.collect` and the allocators are safepoints.
class Heap
class cortado/runtime/heap/Allocator
static cortado/runtime/heap/Allocator.top: int
static cortado/runtime/heap/Allocator.limit: int
static Heap.young: int
method Heap.stackTop(): int import "cortado:heap" "stackTop"
method Heap.collect(): int {
    top: int = Call(Heap.stackTop)
    Return top
}
method Heap.newObject(number: int): int {
    address: int = Call(Heap.collect)
    Return address
}
method Heap.newArray(number: int, length: int): int {
    address: int = Call(Heap.collect)
    Return address
}
method Heap.copyObject(original: java/lang/Object): int {
    address: int = Call(Heap.collect)
    Return address
}
method Heap.recordStore(slot: int, value: int) {
    SetStatic(Heap.young) slot
    Return
}
method Heap.fill(start: int, bytes: int, bits: long, width: int) {
    Return
}
hook heap "newObject" Heap.newObject
hook heap "newArray" Heap.newArray
hook heap "copyObject" Heap.copyObject
hook heap "recordStore" Heap.recordStore
hook heap "recordRange" Heap.recordStore
hook heap "fill" Heap.fill
hook heap "growBelow" Heap.newObject

interface Step
class Increment implements Step
class Flip implements Step
instantiated Increment, Flip
dispatch apply { Increment: Increment.apply, Flip: Flip.apply }
method Increment.apply(this: Increment, x: int): int {
    result: int = Add x, 7
    Return result
}
method Flip.apply(this: Flip, x: int): int {
    result: int = Xor x, 9
    Return result
}
method Step.repeat(step: Step, limit: int): int {
    Jump loop(0)
loop(state: int):
    next: int = CallVirtual(apply) step, state
    isDone: int = Ge next, limit
    Branch isDone, done, loop(next)
done:
    Return next
}

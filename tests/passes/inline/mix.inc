method A.mix(x: int): int {
    a: int = Mul x, 31
    b: int = Xor a, x
    c: int = Mul b, 17
    d: int = Xor c, a
    Return d
}

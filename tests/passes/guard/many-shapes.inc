interface Shape
class Square implements Shape
class Line implements Shape
class Dot implements Shape
class Ring implements Shape
class Star implements Shape
class Cross implements Shape
class Arrow implements Shape
class Heart implements Shape
instantiated Square, Line, Dot, Ring, Star, Cross, Arrow, Heart
dispatch sides { Square: Square.sides, Line: Line.sides, Dot: Dot.sides, Ring: Ring.sides, Star: Star.sides, Cross: Cross.sides, Arrow: Arrow.sides, Heart: Heart.sides }
method Square.sides(this: Square): int {
    Return 0
}
method Line.sides(this: Line): int {
    Return 1
}
method Dot.sides(this: Dot): int {
    Return 2
}
method Ring.sides(this: Ring): int {
    Return 3
}
method Star.sides(this: Star): int {
    Return 4
}
method Cross.sides(this: Cross): int {
    Return 5
}
method Arrow.sides(this: Arrow): int {
    Return 6
}
method Heart.sides(this: Heart): int {
    Return 7
}
method Shape.count(shape: Shape): int {
    Jump again
again:
    sides: int = CallVirtual(sides) shape
    Branch sides, again, done
done:
    Return sides
}
method Shape.countAll(shape: Shape) {
    Jump again
again:
    sides: int = Call(Shape.count) shape
    Branch sides, again, done
done:
    Return
}
export "countAll" Shape.countAll

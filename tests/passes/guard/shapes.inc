interface Shape
class Square implements Shape
class Line implements Shape
class Dot implements Shape
instantiated Square, Line, Dot
dispatch sides { Square: Square.sides, Line: Line.sides, Dot: Dot.sides }
method Square.sides(this: Square): int {
    Return 4
}
method Line.sides(this: Line): int {
    Return 1
}
method Dot.sides(this: Dot): int {
    Return 0
}
method Shape.count(shape: Shape): int {
    sides: int = CallVirtual(sides) shape @1
    Return sides
@0 = Shape.count line 0
@1 = Shape.count line 5 offset 7
}
export "count" Shape.count

class Main application
static Main.result: int
method Main.main() cold {
    Jump loop(0, 1)
loop(i: int, product: int):
    isDone: int = Ge i, 1000000
    Branch isDone, done, body
done:
    SetStatic(Main.result) product
    Return
body:
    nextProduct: int = Mul product, 3
    next: int = Add i, 1
    Jump loop(next, nextProduct)
}
start Main.main

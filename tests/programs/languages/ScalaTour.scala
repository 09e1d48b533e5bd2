// Covers Scala 3's collections, pattern matching, enums, givens, lazy values and control abstractions.
import scala.collection.immutable.{Queue, TreeMap}
import scala.collection.mutable
import scala.concurrent.{ExecutionContext, Future}
import scala.jdk.CollectionConverters.*
import scala.util.{Random, Try, Using, boundary}

enum Term:
  case Number(value: BigInt)
  case Product(left: Term, right: Term)
  case Unknown

enum Planet(val mass: Double):
  case Earth extends Planet(1.0)
  case Mars extends Planet(0.107)

object Weekday extends Enumeration:
  val Monday, Tuesday = Value

case class Order(id: Int, customer: String, total: BigDecimal)

trait Show[A]:
  extension (value: A) def show: String

given Show[Int] with
  extension (value: Int) def show = s"#$value"

given [A: Show]: Show[List[A]] with
  extension (values: List[A]) def show = values.map(_.show).mkString("<", " ", ">")

trait Cached:
  def compute(): Int
  lazy val value: Int = { println("computing"); compute() }

class Flaky extends Cached:
  var tries = 0
  def compute() = { tries += 1; if tries == 1 then throw IllegalStateException("first") else tries }

object Even:
  def unapply(n: Int): Option[Int] = Option.when(n % 2 == 0)(n / 2)

object ScalaTour:
  lazy val primes: LazyList[Int] =
    2 #:: LazyList.from(3).filter(n => primes.takeWhile(p => p * p <= n).forall(n % _ != 0))

  def evaluate(term: Term): Either[String, BigInt] = term match
    case Term.Number(value) => Right(value)
    case Term.Product(left, right) => for a <- evaluate(left); b <- evaluate(right) yield a * b
    case Term.Unknown => Left("unknown")

  def describe(value: Any): String =
    val Date = """(\d{4})-(\d\d)""".r
    value match
      case Even(half) => s"twice $half"
      case text: String if text.head.isDigit => text match { case Date(year, month) => s"$month of $year" }
      case s"hello $name" => name.capitalize
      case first :: _ :: rest => s"$first and $rest"
      case (a, b: Double) if b > 0 => f"$a $b%.2f"
      case Array(_, last) => s"array to $last"
      case _ => "other"

  def collections(): Unit =
    val orders = Vector(Order(1, "ada", BigDecimal("12.50")), Order(2, "bob", 7), Order(3, "ada", 1.25))
    println(orders.groupMapReduce(_.customer)(_.total)(_ + _).to(TreeMap))
    println(orders.sortBy(order => (order.customer, -order.id)).map(_.copy(total = 0)))
    println((orders.head.hashCode, orders.head.productElementNames.toList, (1 to 20).map(n => n -> n * n).toMap))
    println((1 to 2000).toVector.updated(1500, 0).drop(1498).take(4).scanLeft(0)(_ + _).sliding(2).toList)
    println((Set("a", "b", "c", "d", "e") - "c", Queue(1).enqueue(2).dequeue, List(1, 2, 3).permutations.size))
    val heap = mutable.PriorityQueue(3, 9, 4)
    val counts = mutable.HashMap.empty[Char, Int].withDefaultValue(0)
    "mississippi".foreach(counts(_) += 1)
    println((heap.dequeue(), counts, mutable.ArrayBuffer(2, 1).sortInPlace().asJava, Random(5).shuffle(1 to 5)))
    println(Array.tabulate(2, 3)(_ * _).transpose.map(_.mkString).toSeq ++ Array("z", "y").sorted)

  def main(args: Array[String]): Unit =
    collections()
    println(List(8, "2024-05", "hello you", List(1, 2, 3), ("pi", 3.14159), Array(1L, 2L), 7).map(describe))
    println((evaluate(Term.Product(Term.Number(BigInt(2).pow(70)), Term.Number(3))), evaluate(Term.Unknown)))
    println((Planet.values.map(_.mass).toList, Planet.valueOf("Mars").ordinal, Weekday.values, List(1, 2).show))
    val flaky = Flaky()
    println((Try(flaky.value), flaky.value, flaky.value, primes.take(10).toList))
    println(boundary { for n <- 1 to 9 do if n * n > 20 then boundary.break(n); 0 })
    println(Using(scala.io.Source.fromString("a\nb"))(_.getLines().toList))
    given ExecutionContext = ExecutionContext.parasitic
    println(Future(20).zip(Future(22)).map(_ + _).value)

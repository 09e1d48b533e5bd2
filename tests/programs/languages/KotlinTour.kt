// Covers Kotlin's collections, sequences, data and sealed classes, delegates, text, and coroutines on one thread.
//DEPS org.jetbrains.kotlinx:kotlinx-coroutines-core-jvm:1.10.2
@file:JvmName("KotlinTour")

import kotlin.coroutines.*
import kotlin.properties.Delegates
import kotlin.random.Random
import kotlin.time.Duration.Companion.seconds
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.Channel
import kotlinx.coroutines.flow.*
import kotlinx.coroutines.sync.Mutex
import kotlinx.coroutines.sync.withLock

data class Order(val id: Int, val customer: String, val total: Double, val tags: Set<String> = emptySet())

enum class Size { SMALL, LARGE }

@JvmInline
value class Metres(val value: Int)

sealed interface Term {
    data class Number(val value: Long) : Term
    data class Sum(val left: Term, val right: Term) : Term
    data object Zero : Term
}

fun Term.evaluate(): Long = when (this) {
    is Term.Number -> value
    is Term.Sum -> left.evaluate() + right.evaluate()
    Term.Zero -> 0
}

class Settings(map: Map<String, Any?>) {
    val name: String by map
    val greeting by lazy { println("computing"); "hello, $name" }
    var level by Delegates.observable(0) { property, old, new -> println("${property.name}: $old to $new") }
    lateinit var later: String
}

inline fun <reified T> List<Any>.count() = "${T::class.simpleName}=${filterIsInstance<T>().size}"

fun collections() {
    val orders = listOf(Order(1, "ada", 12.5), Order(2, "bob", 7.0, setOf("x")), Order(3, "ada", 1.25))
    println(orders.groupBy { it.customer }.mapValues { (_, own) -> own.sumOf(Order::total) })
    println(orders.sortedWith(compareByDescending<Order> { it.customer }.thenBy { it.total }).map { it.id })
    val (id, customer) = orders[1].copy(id = 9)
    println("$id $customer ${orders[1]} ${orders[0].hashCode()} ${orders.partition { it.total > 5 }.second}")
    println((1..10 step 3).windowed(2).flatten().distinct().zip("abc".toList()).toMap())
    println(buildList { addAll(ArrayDeque(listOf(3, 1, 2)).apply { addFirst(0) }) }.shuffled(Random(7)))
    val fibonacci = sequence {
        var pair = 0 to 1
        while (true) { yield(pair.first); pair = pair.second to pair.first + pair.second }
    }
    println(fibonacci.filter { it % 2 == 0 }.take(6).chunked(4).toList())
    println(generateSequence(1) { it * 3 }.first { it > 99 })
}

fun language() {
    val term = Term.Sum(Term.Number(4), Term.Sum(Term.Zero, Term.Number(38)))
    println("$term ${term.evaluate()} ${Size.entries} ${enumValueOf<Size>("LARGE").ordinal} ${listOf(Metres(3))}")
    val settings = Settings(mapOf("name" to "world"))
    println(settings.greeting + settings.greeting.length)
    settings.level = 2
    println(runCatching { settings.later }.exceptionOrNull()?.message)
    println(listOf(1, "a", 2.0, "b").count<String>() + " " + (UInt.MAX_VALUE - 1u) + " " + 90.seconds)
    println(Regex("(\\w+)@(\\w+)").replace("a@b c@d") { it.groupValues[2].uppercase() } + "%5.2f".format(3.14159))
    println("x\ny".reader().use { it.readLines() }.joinToString(prefix = "<") + "12a".toIntOrNull())
    println(DeepRecursiveFunction<Int, Int> { if (it == 0) 0 else callRecursive(it - 1) + 1 }(100_000))
}

fun bareCoroutines() {
    var waiting: Continuation<Int>? = null
    val doubling = suspend { suspendCoroutine { waiting = it } * 2 }
    doubling.startCoroutine(Continuation(EmptyCoroutineContext) { println(it) })
    waiting!!.resume(21)
}

fun coroutines() = runBlocking {
    val channel = Channel<Int>()
    launch { repeat(3) { channel.send(it); yield() }; channel.close() }
    println(channel.receiveAsFlow().map { it * it }.toList())
    println((1..3).map { async { repeat(4 - it) { yield() }; print(it); delay(1); it } }.awaitAll())
    val job = launch { try { awaitCancellation() } finally { println("cancelled") } }
    yield()
    job.cancelAndJoin()
    println(withTimeoutOrNull(10) { delay(60_000) })
    println(runCatching { coroutineScope { launch { error("failed") } } }.exceptionOrNull())
    println(Mutex().withLock { flowOf(1, 2).zip(flowOf("a", "b")) { n, s -> "$s$n" }.buffer().toList() })
}

fun main() {
    collections()
    language()
    bareCoroutines()
    coroutines()
}

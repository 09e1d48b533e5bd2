// Covers Kotlin's coroutines on Dispatchers.Default and IO: channels, flows, mutexes, timeouts and cancellation.
//DEPS org.jetbrains.kotlinx:kotlinx-coroutines-core-jvm:1.10.2
@file:JvmName("KotlinDispatchers")

import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*
import kotlinx.coroutines.sync.*

fun main() = runBlocking {
    println(withContext(Dispatchers.Default) { Thread.currentThread().name.substringBeforeLast('-') })
    println((1..1000).map { async(Dispatchers.Default) { delay(it % 3L); it * it } }.awaitAll().sum())

    val mutex = Mutex()
    var counter = 0
    withContext(Dispatchers.Default) { repeat(20) { launch { repeat(50) { mutex.withLock { val seen = counter; yield(); counter = seen + 1 } } } } }
    println(counter)

    val channel = Channel<Int>(2)
    launch(Dispatchers.IO) { for (i in 1..20) { channel.send(i); Thread.sleep(i % 2L) }; channel.close() }
    println(channel.receiveAsFlow().map { it * 3 }.flowOn(Dispatchers.Default).filter { it % 2 == 0 }.toList())

    val busy = launch(Dispatchers.Default) { var trips = 0L; while (isActive) trips++ }
    println(withTimeoutOrNull(5) { busy.join() })
    busy.cancelAndJoin()
    println(busy.isCancelled)
    println(withTimeoutOrNull(5) { runInterruptible(Dispatchers.IO) { Thread.sleep(100_000) } })

    val failure = runCatching { coroutineScope { launch(Dispatchers.Default) { awaitCancellation() }; launch(Dispatchers.Default) { error("boom") } } }
    println(failure.exceptionOrNull())
}

// Objects that live in C++. The garbage collector is the backstop for those that nothing closes.
package everygrad

import java.lang.ref.PhantomReference
import java.lang.ref.ReferenceQueue
import kotlin.concurrent.withLock

/** A tensor, a module, an optimizer or the like. Closing one never harms another that refers to it. */
abstract class Resource internal constructor(internal val handle: Handle) : AutoCloseable {
    override fun close() = handle.release()
}

/** Owns an `eg_object`. */
internal class Handle(val tag: Tag, pointer: Long) {
    private class Ticket(handle: Handle, val pointer: Long) : PhantomReference<Handle>(handle, forgotten) {
        fun redeem() {
            if (live.remove(this)) Native.release(pointer)
        }
    }

    private val ticket = Ticket(this, pointer).also(live::add)

    val pointer: Long
        get() {
            if (ticket in live) return ticket.pointer
            val message = "a ${if (tag == Tag.TENSOR) "tensor" else "resource"} is used after it was closed"
            throw EverygradException(ErrorKind.INVALID_ARGUMENT, "$message; `keep` lets a tensor outlive its scope")
        }

    fun release() = Native.lock.withLock { ticket.redeem() }

    /** Releases it at the next call. */
    fun releaseSoon() {
        ticket.enqueue()
    }

    companion object {
        private val live = HashSet<Ticket>()
        private val forgotten = ReferenceQueue<Handle>()

        fun releaseForgotten() {
            while (true) (forgotten.poll() as Ticket? ?: return).redeem()
        }
    }
}

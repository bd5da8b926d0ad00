// Handles to C++ objects. One that is never closed is released after it is garbage collected.
package everygrad

import java.lang.ref.PhantomReference
import java.lang.ref.ReferenceQueue
import kotlin.concurrent.withLock

/** A C++ object, such as a tensor, module or optimizer. Closing it does not affect other objects that refer to it. */
abstract class Resource internal constructor(internal val handle: Handle) : AutoCloseable {
    override fun close() = handle.release()
}

/** Owns an `eg_object`. */
internal class Handle(val tag: Tag, pointer: Long) {
    private class NativeRef(handle: Handle, val pointer: Long) : PhantomReference<Handle>(handle, releaseQueue) {
        fun free() {
            if (live.remove(this)) Native.release(pointer)
        }
    }

    private val nativeRef = NativeRef(this, pointer).also(live::add)

    val pointer: Long
        get() {
            if (nativeRef in live) return nativeRef.pointer
            val message = "a ${if (tag == Tag.TENSOR) "tensor" else "resource"} is used after it was closed"
            throw EverygradException(ErrorKind.INVALID_ARGUMENT, "$message; `keep` lets a tensor outlive its scope")
        }

    fun release() = Native.lock.withLock { nativeRef.free() }

    /** Releases the object at the next native call. */
    fun releaseSoon() {
        nativeRef.enqueue()
    }

    companion object {
        private val live = HashSet<NativeRef>()
        private val releaseQueue = ReferenceQueue<Handle>()

        fun releaseQueued() {
            while (true) (releaseQueue.poll() as NativeRef? ?: return).free()
        }
    }
}

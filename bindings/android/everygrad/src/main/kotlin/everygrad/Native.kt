// Calls into the C ABI. The library serves one thread at a time, so every call holds one lock.
package everygrad

import java.util.concurrent.locks.ReentrantLock
import kotlin.concurrent.withLock

/** What went wrong, in the order of `eg_status`. */
enum class ErrorKind { INVALID_ARGUMENT, OUT_OF_RANGE, OUT_OF_MEMORY, DEVICE, FORMAT, IO }

/** Any error of the library. The next call works. If a function of the app has thrown, that is its cause. */
class EverygradException(val kind: ErrorKind, message: String, cause: Throwable? = null) :
    RuntimeException(message, cause)

internal object Native {
    val lock = ReentrantLock(true)
    val ids = HashMap<String, Int>()

    /** What a callback last threw. */
    var thrown: Throwable? = null

    init {
        System.loadLibrary("everygrad_jni")
    }

    external fun find(name: String): Int

    external fun call(function: Int, arguments: Value): Value

    external fun release(pointer: Long)
}

/** Calls the function of that name, and waits if it gives a future. */
internal fun callNative(name: String, vararg arguments: Any?): Any? = Native.lock.withLock {
    Handle.releaseForgotten()
    val result = Native.call(Native.ids.getOrPut(name) { Native.find(name) }, encode(arguments.asList()))
    if (result.tag >= 0) return decode(result)
    val message = (result.payload as ByteArray).decodeToString()
    val cause = Native.thrown?.takeIf { "a callback failed" in message }
    Native.thrown = null
    throw EverygradException(ErrorKind.entries[-result.tag - 1], message, cause)
}

/** A function for C++ to call. Its arguments, and the tensors that it makes, are closed when it returns. */
internal class Callback(private val body: (List<*>) -> Any?) {
    fun invoke(arguments: Value): Value = try {
        // C++ has yet to read the result.
        encode(collecting(survive = { it.handle.releaseSoon() }) { body(decode(arguments) as List<*>) })
    } catch (error: Throwable) {
        Native.thrown = error
        val message = encode(error.toString())
        Value(-1, message.bits, message.payload)
    }
}

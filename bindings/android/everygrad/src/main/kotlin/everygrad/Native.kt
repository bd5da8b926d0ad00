// Calls into the C ABI. The library is not thread-safe, so every call holds one global lock.
package everygrad

import java.util.concurrent.locks.ReentrantLock
import kotlin.concurrent.withLock

/** The category of an error, in the order of `eg_status`. */
enum class ErrorKind { INVALID_ARGUMENT, OUT_OF_RANGE, OUT_OF_MEMORY, DEVICE, FORMAT, IO }

/** An error from the library, which remains usable. If one of the app's callbacks threw, `cause` is that exception. */
class EverygradException(val kind: ErrorKind, message: String, cause: Throwable? = null) :
    RuntimeException(message, cause)

internal object Native {
    val lock = ReentrantLock(true)
    val ids = HashMap<String, Int>()

    /** The exception that a callback threw most recently. */
    var thrown: Throwable? = null

    init {
        System.loadLibrary("everygrad_jni")
    }

    external fun find(name: String): Int

    external fun call(function: Int, arguments: Value): Value

    external fun release(pointer: Long)
}

/** Calls a function by name. If it returns a future, waits for the result. */
internal fun callNative(name: String, vararg arguments: Any?): Any? = Native.lock.withLock {
    Handle.releaseQueued()
    val result = Native.call(Native.ids.getOrPut(name) { Native.find(name) }, encode(arguments.asList()))
    if (result.tag >= 0) return decode(result)
    val message = (result.payload as ByteArray).decodeToString()
    val cause = Native.thrown?.takeIf { "a callback failed" in message }
    Native.thrown = null
    throw EverygradException(ErrorKind.entries[-result.tag - 1], message, cause)
}

/** A function for C++ to call. Its arguments, and the tensors that it creates, are closed when it returns. */
internal class Callback(private val body: (List<*>) -> Any?) {
    fun invoke(arguments: Value): Value = try {
        // Defer releasing the result, because C++ has not read it yet.
        encode(collecting(survive = { it.handle.releaseSoon() }) { body(decode(arguments) as List<*>) })
    } catch (error: Throwable) {
        Native.thrown = error
        val message = encode(error.toString())
        Value(-1, message.bits, message.payload)
    }
}

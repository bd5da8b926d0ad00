// Scopes that close tensors, gradient mode and autocast. All hold the global lock, so other threads wait for their end.
package everygrad

import kotlin.concurrent.withLock

private val scopes = ArrayList<ArrayList<Tensor>>()

internal fun track(tensor: Tensor) {
    scopes.lastOrNull()?.add(tensor)
}

private fun tensorsIn(value: Any?): List<Tensor> = when (value) {
    is Tensor -> listOf(value)
    is Collection<*> -> value.flatMap(::tensorsIn)
    is Array<*> -> tensorsIn(value.asList())
    is Pair<*, *> -> tensorsIn(value.toList())
    is Triple<*, *, *> -> tensorsIn(value.toList())
    is Map<*, *> -> tensorsIn(value.values)
    is Struct -> tensorsIn(value.fields())
    else -> emptyList()
}

/** Closes the tensors that `body` creates, except that the ones it returns are passed to `survive`. */
internal fun <T> collecting(survive: (Tensor) -> Unit = ::track, body: () -> T): T = Native.lock.withLock {
    val made = ArrayList<Tensor>().also(scopes::add)
    var returned = emptySet<Tensor>()
    try {
        body().also { returned = tensorsIn(it).toSet() }
    } finally {
        scopes.removeAt(scopes.lastIndex)
        for (tensor in made.filterNot { it.isKept }) if (tensor in returned) survive(tensor) else tensor.close()
    }
}

/** Runs `body`, then closes every tensor that it created, except those that it returns, alone or in a collection. */
fun <T> scope(body: () -> T): T = Native.lock.withLock {
    callNative("host.enter_scope")
    try {
        collecting(body = body)
    } finally {
        callNative("host.leave_scope")
    }
}

/** Lets a tensor outlive the scope, callback or batch that it came from. Returns the same tensor. */
fun keep(tensor: Tensor): Tensor = tensor.also { it.isKept = true }

/** Whether ops are recorded for `backward`. */
val isGradEnabled: Boolean get() = callNative("is_grad_enabled") as Boolean

private fun <T> withGrad(enabled: Boolean, body: () -> T): T = Native.lock.withLock {
    val before = isGradEnabled
    callNative("set_grad_enabled", enabled)
    try {
        body()
    } finally {
        callNative("set_grad_enabled", before)
    }
}

/** Runs `body` without recording gradients. */
fun <T> noGrad(body: () -> T): T = withGrad(false, body)

/** Runs `body` with gradient recording enabled, even inside [noGrad]. */
fun <T> enableGrad(body: () -> T): T = withGrad(true, body)

/** The dtype of the innermost [autocast], or null if there is none or it is off. */
val autocastDtype: DType? get() = (callNative("get_autocast_dtype") as String?)?.let { DType.valueOf(it.uppercase()) }

/** Runs `body` in mixed precision, with float16 or bfloat16. A `dtype` of null turns an enclosing autocast off. */
fun <T> autocast(dtype: DType?, body: () -> T): T = Native.lock.withLock {
    val before = autocastDtype
    callNative("set_autocast_dtype", dtype)
    try {
        body()
    } finally {
        callNative("set_autocast_dtype", before)
    }
}

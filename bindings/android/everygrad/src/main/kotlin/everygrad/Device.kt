package everygrad

import java.io.File

enum class DeviceKind { CPU, WEBGPU }

/** In bytes: what computed tensors hold, the most that was ever held, and what is free and kept for reuse. */
data class MemoryStats(val bytes: Long, val peakBytes: Long, val cachedBytes: Long)

/** Where tensors live and work runs. */
class Device internal constructor(handle: Handle) : Resource(handle) {
    private val id = callNative("host.device_id", this)

    val kind: DeviceKind get() = DeviceKind.valueOf((callNative("Device.kind", this) as String).uppercase())

    /** What it is, such as "CPU (NEON, 8 threads)". */
    val name: String get() = callNative("Device.name", this) as String

    /** Why nothing faster was chosen; empty when the kind was named. */
    val reason: String get() = callNative("Device.reason", this) as String

    /** Whether the GPU has gone away. Reads from it fail, and [init] then opens a new device. */
    val isLost: Boolean get() = callNative("Device.is_lost", this) as Boolean

    /** Computes every live tensor on the device, and waits until it is idle. */
    fun synchronize() {
        callNative("Device.synchronize", this)
    }

    fun memory(): MemoryStats = with(callNative("Device.memory", this).asMap { it as Long }) {
        MemoryStats(getValue("bytes"), getValue("peakBytes"), getValue("cachedBytes"))
    }

    /** Returns the cached bytes to the system. */
    fun emptyCache() {
        callNative("Device.empty_cache", this)
    }

    override fun equals(other: Any?): Boolean = other is Device && other.id == id

    override fun hashCode(): Int = id.hashCode()
}

/**
 * Opens a device, and makes it the default for new tensors. A named kind opens or throws; with none it is a real GPU,
 * or else the CPU. `threads` and `memoryBudget`, in bytes, set no limit at 0. `cache` remembers the tuning of a GPU.
 */
fun init(device: DeviceKind? = null, threads: Int = 0, memoryBudget: Long = 0, cache: File? = null): Device {
    val options =
        mapOf("device" to device, "threads" to threads, "memoryBudget" to memoryBudget, "cache" to cache?.path)
    return (callNative("host.open_device", options) as Device).also { callNative("set_default_device", it) }
}

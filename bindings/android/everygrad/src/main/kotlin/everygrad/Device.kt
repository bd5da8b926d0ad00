package everygrad

import java.io.File

enum class DeviceKind { CPU, WEBGPU }

/** A device's memory in bytes: held by computed tensors, the peak, and free but kept for reuse. */
data class MemoryStats(val bytes: Long, val peakBytes: Long, val cachedBytes: Long)

/** A device that stores tensors and runs ops. */
class Device internal constructor(handle: Handle) : Resource(handle) {
    private val id = callNative("host.device_id", this)

    val kind: DeviceKind get() = DeviceKind.valueOf((callNative("Device.kind", this) as String).uppercase())

    /** A description, such as "CPU (NEON, 8 threads)". */
    val name: String get() = callNative("Device.name", this) as String

    /** Why no faster device was chosen. Empty if a kind was requested. */
    val reason: String get() = callNative("Device.reason", this) as String

    /** Whether the GPU is lost. Reads from it then fail, and [init] opens a new device. */
    val isLost: Boolean get() = callNative("Device.is_lost", this) as Boolean

    /** Computes every live tensor on the device, and waits until it is idle. */
    fun synchronize() {
        callNative("Device.synchronize", this)
    }

    fun memory(): MemoryStats = with(callNative("Device.memory", this).asMap { it as Long }) {
        MemoryStats(getValue("bytes"), getValue("peakBytes"), getValue("cachedBytes"))
    }

    /** Releases cached memory to the system. */
    fun emptyCache() {
        callNative("Device.empty_cache", this)
    }

    override fun equals(other: Any?): Boolean = other is Device && other.id == id

    override fun hashCode(): Int = id.hashCode()
}

/**
 * Opens a device, and makes it the default for new tensors. Throws if `device` is set and not available. The default is
 * a hardware GPU, or else the CPU. 0 means no limit for `threads` and for `memoryBudget`, which is in bytes. `cache` is
 * a folder for the GPU's autotuning results.
 */
fun init(device: DeviceKind? = null, threads: Int = 0, memoryBudget: Long = 0, cache: File? = null): Device {
    val options =
        mapOf("device" to device, "threads" to threads, "memoryBudget" to memoryBudget, "cache" to cache?.path)
    return (callNative("host.open_device", options) as Device).also { callNative("set_default_device", it) }
}

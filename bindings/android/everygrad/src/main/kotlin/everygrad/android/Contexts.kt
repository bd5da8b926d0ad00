// The only Android-specific code. The rest of the library runs on any JVM.
package everygrad.android

import android.app.ActivityManager
import android.content.Context
import everygrad.Device
import everygrad.DeviceKind
import everygrad.io.Storage
import everygrad.io.openStorage
import java.io.File

/**
 * Like `everygrad.init`, but saves the GPU's autotuning results in the app's cache folder. `memoryBudget` defaults to
 * half of the device's memory, because Android kills an app that uses too much, without an error to catch.
 */
fun init(context: Context, device: DeviceKind? = null, threads: Int = 0, memoryBudget: Long? = null): Device {
    val memory = ActivityManager.MemoryInfo()
    context.getSystemService(ActivityManager::class.java)?.getMemoryInfo(memory)
    return everygrad.init(device, threads, memoryBudget ?: (memory.totalMem / 2), File(context.cacheDir, "everygrad"))
}

/** Opens storage for a run's checkpoints, in a folder that the system neither clears nor backs up. */
fun openStorage(context: Context, name: String): Storage {
    require('/' !in name && name.trim('.').isNotEmpty()) { "\"$name\" is no name for a folder" }
    return openStorage(File(context.noBackupFilesDir, "everygrad/$name"))
}

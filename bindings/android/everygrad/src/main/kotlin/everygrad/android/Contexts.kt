// All that knows of Android. The rest runs on any JVM.
package everygrad.android

import android.app.ActivityManager
import android.content.Context
import everygrad.Device
import everygrad.DeviceKind
import everygrad.io.Storage
import everygrad.io.openStorage
import java.io.File

/**
 * As `everygrad.init`, with the GPU's tuning in the app's cache folder. Android ends an app that takes too much memory,
 * with no error to catch, so with no `memoryBudget` tensors may take half of the device's.
 */
fun init(context: Context, device: DeviceKind? = null, threads: Int = 0, memoryBudget: Long? = null): Device {
    val memory = ActivityManager.MemoryInfo()
    context.getSystemService(ActivityManager::class.java)?.getMemoryInfo(memory)
    return everygrad.init(device, threads, memoryBudget ?: (memory.totalMem / 2), File(context.cacheDir, "everygrad"))
}

/** A place for a run's checkpoints, which the system neither clears nor backs up. */
fun openStorage(context: Context, name: String): Storage {
    require('/' !in name && name.trim('.').isNotEmpty()) { "\"$name\" is no name for a folder" }
    return openStorage(File(context.noBackupFilesDir, "everygrad/$name"))
}

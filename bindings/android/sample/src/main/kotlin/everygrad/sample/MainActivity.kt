// Trains or fine-tunes on this device, or joins a distributed run. Training runs on its own thread, and stops when the
// app is hidden.
package everygrad.sample

import android.app.Activity
import android.os.Build
import android.os.Bundle
import android.text.InputType
import android.widget.Button
import android.widget.EditText
import android.widget.LinearLayout
import android.widget.TextView
import everygrad.EverygradException
import everygrad.android.init
import everygrad.android.openStorage
import everygrad.distributed.join
import java.io.File
import java.io.IOException
import java.util.concurrent.Executors
import java.util.concurrent.Future

private const val EPOCHS = 500

/** One thread per process, so that a run saves before the next starts, even if rotation recreates the activity. */
private val worker = Executors.newSingleThreadExecutor()

class MainActivity : Activity() {
    private lateinit var status: TextView
    private var running: Future<*>? = null

    override fun onCreate(savedInstanceState: Bundle?) {
        super.onCreate(savedInstanceState)
        status = TextView(this)
        val link = EditText(this).apply {
            hint = "The link that `everygrad serve` prints"
            inputType = InputType.TYPE_CLASS_TEXT or InputType.TYPE_TEXT_VARIATION_URI
        }
        val request = EditText(this).apply { setText("Is it going to snow") }
        val views = listOf(
            button("Train here") { start(::train) },
            request,
            button("Fine-tune, and tell its intent") { request.text.toString().let { start { _ -> fineTune(it) } } },
            link,
            button("Join that run") { link.text.toString().let { url -> start { lend(url) } } },
            button("Stop", ::stop),
            status
        )
        val column = LinearLayout(this).apply {
            orientation = LinearLayout.VERTICAL
            fitsSystemWindows = true
        }
        views.forEach(column::addView)
        setContentView(column)
    }

    override fun onStop() {
        stop()
        super.onStop()
    }

    private fun button(label: String, action: () -> Unit): Button = Button(this).apply {
        text = label
        setOnClickListener { action() }
    }

    private fun show(text: String) = runOnUiThread { status.text = text }

    private fun start(work: (String) -> String) {
        stop()
        running = worker.submit {
            runOnUiThread { status.keepScreenOn = true }
            try {
                show(init(applicationContext).use { work(it.name) })
            } catch (error: EverygradException) {
                show(error.message.orEmpty())
            } catch (error: IOException) {
                show("The download has failed: ${error.message}")
            } finally {
                runOnUiThread { status.keepScreenOn = false }
            }
        }
    }

    /** Interrupts the thread. A trainer then saves and stops, and a worker leaves its run. */
    private fun stop() {
        running?.cancel(true)
    }

    private fun train(device: String): String = openStorage(applicationContext, "spirals").use { storage ->
        val summary = trainSpirals(storage, EPOCHS) {
            if (it.type == "evaluation") show("$device\nEpoch ${it.epoch} of $EPOCHS: ${it.metrics}")
        }
        "$device\n${summary.status} at step ${summary.step}: ${summary.metrics}"
    }

    private fun fineTune(request: String): String {
        val folder = File(cacheDir, "encoder")
        show("Downloading")
        downloadEncoder(ENCODER_ON_HUB, folder)
        return intentOf(request, folder) { show("Step ${it.step}") } ?: "Stopped"
    }

    private fun lend(url: String): String {
        show("Connecting")
        val summary = join(url, name = Build.MODEL) { show("${it.type}, round ${it.round} ${it.reason}") }
        return "${summary.status}, after ${summary.samples} samples"
    }
}

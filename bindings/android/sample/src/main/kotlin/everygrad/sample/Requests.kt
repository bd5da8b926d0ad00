// Fine-tunes a pretrained encoder to tell what a request asks for. Nothing here depends on Android.
package everygrad.sample

import everygrad.DType
import everygrad.io.openFolder
import everygrad.io.readTable
import everygrad.tasks.fromPretrained
import everygrad.tasks.tableJob
import everygrad.train.Event
import java.io.File
import java.net.URI
import java.nio.file.Files
import java.nio.file.StandardCopyOption

val ENCODER_ON_HUB = URI("https://huggingface.co/sentence-transformers/all-MiniLM-L6-v2/resolve/main/")

private val FILES = listOf(
    "config.json",
    "model.safetensors",
    "tokenizer.json",
    "tokenizer_config.json",
    "modules.json",
    "sentence_bert_config.json",
    "1_Pooling/config.json"
)

private const val EXAMPLES = """request,intent
Wake me up at seven tomorrow,alarm
Set an alarm for half past six,alarm
I need to be up by five,alarm
Ring in twenty minutes,alarm
Play some jazz,music
Put on my running playlist,music
Skip this song,music
I want to hear a piano sonata,music
Will it rain today,weather
How cold is it outside,weather
Do I need an umbrella,weather
What is the forecast for Sunday,weather
"""

/** Fetches the encoder's files that `folder` lacks. They take 91 MB. */
fun downloadEncoder(source: URI, folder: File) {
    for (name in FILES.filterNot { File(folder, it).exists() }) {
        val (file, partial) = File(folder, name) to File(folder, "partial")
        file.parentFile?.mkdirs()
        source.resolve(name).toURL().openStream().use {
            Files.copy(it, partial.toPath(), StandardCopyOption.REPLACE_EXISTING)
        }
        Files.move(partial.toPath(), file.toPath())
    }
}

/** Fine-tunes the encoder in `folder` on the examples. Returns the intent of `request`, or null after an interrupt. */
fun intentOf(request: String, folder: File, onEvent: (Event) -> Unit): String? {
    val job = openFolder(folder).use(::fromPretrained).use { encoder ->
        readTable(EXAMPLES.encodeToByteArray()).use {
            tableJob(it, "intent", base = encoder, loraRank = 8, precision = DType.FLOAT16)
        }
    }
    job.use {
        if (job.trainer().use { it.fit(onEvent) }.status != "finished") return null
        val row = "request\n\"${request.replace("\"", "\"\"")}\""
        return readTable(row.encodeToByteArray()).use { table -> job.pipeline().use { it.predict(table)[0].label } }
    }
}

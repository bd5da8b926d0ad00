package everygrad.tests

import everygrad.DType
import everygrad.DeviceKind
import everygrad.ErrorKind
import everygrad.autocast
import everygrad.distributed.join
import everygrad.init
import everygrad.io.openFolder
import everygrad.io.openStorage
import everygrad.io.readTable
import everygrad.nn.Linear
import everygrad.randn
import everygrad.sample.downloadEncoder
import everygrad.sample.intentOf
import everygrad.tasks.fromPretrained
import everygrad.tasks.loadPipeline
import everygrad.tensor
import java.io.File
import java.util.concurrent.CompletableFuture
import java.util.concurrent.Executors
import org.junit.Assert.assertEquals
import org.junit.Assert.assertNull
import org.junit.Assert.assertTrue
import org.junit.Rule
import org.junit.Test
import org.junit.rules.TemporaryFolder
import org.junit.rules.Timeout

/** Half precision, and fine-tuning a pretrained encoder: alone, and in a private federated run. */
class PretrainedTest {
    @get:Rule
    val scratch = TemporaryFolder()

    @get:Rule
    val timeout: Timeout = Timeout.seconds(300)

    private val cpu = init(DeviceKind.CPU, threads = 2)
    private val encoder = File(System.getenv("EVERYGRAD_TEST_ENCODER"))

    @Test
    fun halfPrecision() {
        val (layer, x) = Linear(4, 4) to randn(2, 4)
        val dtypes = autocast(DType.BFLOAT16) { listOf(layer.forward(x), autocast(null) { layer.forward(x) }) }
        assertEquals(listOf(DType.BFLOAT16, DType.FLOAT32), dtypes.map { it.dtype })
        layer.to(DType.FLOAT16)
        assertEquals(DType.FLOAT16, layer.weight.dtype)
        assertValues(tensor(floatArrayOf(2049f, 0.5f)).to(DType.FLOAT16), 2048, 0.5)
    }

    @Test
    fun theSampleFineTunesAndStopsOnAnInterrupt() {
        downloadEncoder(encoder.toURI(), scratch.root)
        var steps = 0
        assertEquals("weather", intentOf("Is it going to snow, or \"hail\"", scratch.root) { steps = it.step })
        assertTrue(steps > 0)
        assertNull(intentOf("Stop", scratch.root) { Thread.currentThread().interrupt() })
        assertTrue(Thread.interrupted())
    }

    @Test
    fun twoSitesFineTuneOverTlsWithSecureAggregation() {
        val (header, rows) = File(System.getProperty("everygrad.requests")).readLines().let { it[0] to it.drop(1) }
        val tables = List(2) { site ->
            readTable(rows.filterIndexed { i, _ -> i % 2 == site }.joinToString("\n", "$header\n").encodeToByteArray())
        }
        File(scratch.root, "data.json").writeText(
            """{"data": "table", "target": "intent",
                "columns": {"request": "text", "intent": {"categories": ["alarm", "music", "weather"]}}}"""
        )
        val flags = "--mode federated --describe data.json --secure --tls --min-workers 2 --rounds 3 --local-steps 4"
        val cache = scratch.newFolder()
        serve(scratch.root, *flags.split(" ").toTypedArray(), "--from", encoder.path) { link, server ->
            val forged = link.replace(Regex("fingerprint=\\w+"), "fingerprint=${"0".repeat(64)}")
            assertFails(ErrorKind.IO, "fingerprint") { join(forged, table = tables[0], giveUpAfter = 0.5) }
            assertFails(ErrorKind.INVALID_ARGUMENT, "epsilon") { join(link, table = tables[0], epsilon = 1) }

            val thread = Executors.newSingleThreadExecutor()
            val base = fromPretrained(openFolder(encoder))
            val first = CompletableFuture.supplyAsync({ join(link, "a", table = tables[0], base = base) }, thread)
            val second = join(link, "b", table = tables[1], secure = true, cache = openStorage(cache))
            assertEquals(listOf("finished", "finished"), listOf(first.get().status, second.status))
            assertTrue(first.get().bytesReceived < second.bytesReceived / 10)
            thread.shutdown()
            assertEquals(0, server.waitFor())
        }
        assertTrue(cache.walk().sumOf(File::length) > 50_000_000)
        val tuned = loadPipeline(File(scratch.root, "model.safetensors").readBytes())
        assertEquals("weather", tuned.predict(readTable("request\nIs it going to snow".encodeToByteArray()))[0].label)
    }
}

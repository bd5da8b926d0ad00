package everygrad.tests

import everygrad.ErrorKind
import everygrad.EverygradException
import everygrad.Tensor
import java.io.File
import kotlin.concurrent.thread
import org.junit.Assert.assertArrayEquals
import org.junit.Assert.assertEquals
import org.junit.Assert.assertThrows
import org.junit.Assert.assertTrue

fun assertValues(actual: Tensor?, vararg expected: Number) =
    assertArrayEquals(expected.map(Number::toFloat).toFloatArray(), actual?.toFloatArray(), 1e-5f)

fun assertFails(kind: ErrorKind, part: String, body: () -> Unit): EverygradException =
    assertThrows(EverygradException::class.java, body).also {
        assertEquals(kind, it.kind)
        assertTrue(it.message, part in it.message.orEmpty())
    }

/** The command, in a folder that is also its cache. */
fun command(folder: File, vararg arguments: String): Process =
    ProcessBuilder(System.getProperty("everygrad.command"), *arguments).directory(folder)
        .apply { environment()["XDG_CACHE_HOME"] = folder.path }.start()

/** Runs `body` with the link and the process of `everygrad serve`. */
fun <T> serve(folder: File, vararg flags: String, body: (String, Process) -> T): T {
    val server = command(folder, "serve", "--port", "0", "--json", *flags)
    try {
        val lines = server.inputReader().lineSequence().iterator()
        val link = lines.asSequence().firstNotNullOf { Regex("\"link\":\"([^\"]+)").find(it) }.groupValues[1]
        thread { runCatching { lines.forEach {} } }
        return body(link, server)
    } finally {
        server.destroyForcibly().waitFor()
    }
}

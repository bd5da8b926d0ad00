package everygrad.tests

import everygrad.ErrorKind
import everygrad.EverygradException
import everygrad.Tensor
import java.io.File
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

/** The command, in a folder. */
fun command(folder: File, vararg arguments: String): Process =
    ProcessBuilder(System.getProperty("everygrad.command"), *arguments).directory(folder).start()

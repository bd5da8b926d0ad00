package everygrad.tests

import everygrad.DType
import everygrad.DeviceKind
import everygrad.ErrorKind
import everygrad.F
import everygrad.Tensor
import everygrad.arange
import everygrad.autograd.grad
import everygrad.cat
import everygrad.einsum
import everygrad.init
import everygrad.isGradEnabled
import everygrad.keep
import everygrad.noGrad
import everygrad.ones
import everygrad.randn
import everygrad.scope
import everygrad.tensor
import everygrad.zeros
import kotlin.concurrent.thread
import org.junit.Assert.assertArrayEquals
import org.junit.Assert.assertEquals
import org.junit.Assert.assertFalse
import org.junit.Assert.assertNull
import org.junit.Assert.assertSame
import org.junit.Assert.assertTrue
import org.junit.Test
import org.junit.runner.RunWith
import org.junit.runners.Parameterized

@RunWith(Parameterized::class)
class TensorTest(kind: DeviceKind) {
    private val device = init(kind)

    companion object {
        @JvmStatic
        @Parameterized.Parameters(name = "{0}")
        fun kinds() = DeviceKind.entries
    }

    @Test
    fun arraysGoBothWays() {
        val x = tensor(floatArrayOf(1f, 2f, 3f, 4f, 5f, 6f), listOf(2, 3))
        assertEquals("Tensor([2, 3], float32)", "$x")
        assertEquals(device, x.device)
        assertValues(x.t(), 1, 4, 2, 5, 3, 6)
        assertArrayEquals(intArrayOf(Int.MAX_VALUE, -1), tensor(longArrayOf(2147483647, -1)).toIntArray())
        assertValues(tensor(byteArrayOf(-1, 7)), 255, 7)
        assertEquals(listOf(DType.INT32, DType.FLOAT32), listOf(tensor(3).dtype, tensor(3.0).dtype))
        assertEquals(16777217.0, tensor(16777217).item(), 0.0)
        assertEquals(0, tensor(FloatArray(0)).toFloatArray().size)
    }

    @Test
    fun opsTakeArgumentsAsInPyTorch() {
        val x = arange(6, dtype = DType.FLOAT32).view(2, 3)
        assertValues((x * 2 - 1) / 2, -0.5, 0.5, 1.5, 2.5, 3.5, 4.5)
        assertEquals(listOf(2, 1), x.sum(dim = 1, keepdim = true).shape)
        assertValues(x.sum(listOf(0, 1)), 15)
        val (values, indices) = x.max(1)
        assertValues(cat(listOf(values, indices.float())), 2, 5, 2, 2)
        assertValues(x[1, "1:"], 4, 5)
        assertValues(einsum("ij,kj->ik", listOf(x, x)), 5, 14, 14, 50)
        assertValues(F.conv2d(arange(16).float().view(1, 1, 4, 4), ones(1, 1, 2, 2), dilation = 2), 20, 24, 36, 40)
        assertValues(F.maxPool2dWithIndices(x.view(1, 1, 2, 3), 2).indices, 4)
        assertValues(x.gt(3).nonzero(), 1, 1, 1, 2)
        val y = zeros(2, 2)
        y[0, 1] = 5
        assertSame(y, y.add_(1))
        assertValues(y, 1, 6, 1, 1)
    }

    @Test
    fun gradients() {
        val x = tensor(floatArrayOf(2f, 0f, 3f, 4f), requiresGrad = true)
        assertNull(x.grad)
        x.prod().backward()
        assertValues(x.grad, 0, 24, 0, 0)
        assertValues(grad(listOf(x.square().sum()), listOf(x))[0], 4, 0, 6, 8)
        assertFalse(noGrad { x.exp() }.requiresGrad)
        assertTrue(isGradEnabled)
    }

    @Test
    fun errorsNameTheirCause() {
        assertFails(ErrorKind.INVALID_ARGUMENT, "matmul: inner sizes differ") { ones(2, 3).matmul(ones(4, 5)) }
        assertFails(ErrorKind.INVALID_ARGUMENT, "must be a tensor or a number, not \"é😀\"") { ones(2) + "é😀" }
        assertFails(ErrorKind.INVALID_ARGUMENT, "java.lang.Object") { ones(2) + Any() }
        assertFails(ErrorKind.INVALID_ARGUMENT, "[3]") { tensor(FloatArray(2), listOf(3)) }
        assertFails(ErrorKind.INVALID_ARGUMENT, "item") { ones(2).item() }
        assertFails(ErrorKind.OUT_OF_RANGE, "index") { ones(2)[tensor(intArrayOf(5))].toFloatArray() }
        assertValues(ones(2).sum(), 2)
    }

    @Test
    fun aScopeClosesWhatItDoesNotReturn() {
        lateinit var inner: Tensor
        lateinit var kept: Tensor
        val (returned) = scope {
            inner = ones(2)
            kept = keep(inner * 3)
            scope { listOf(inner * 2) }
        }
        assertValues(returned + kept, 5, 5)
        assertFails(ErrorKind.INVALID_ARGUMENT, "closed") { inner.sum() }
        inner.close()
    }

    @Test
    fun theCollectorFreesWhatNothingCloses() {
        repeat(8) { randn(1 shl 20).sum(0).item() }
        val large = MutableList(8) { tensor(FloatArray(1 shl 20)) }
        device.synchronize()
        assertTrue(device.memory().bytes >= 32 shl 20)
        large.clear()
        for (round in 1..100) {
            if (device.memory().bytes < 1 shl 20) return
            System.gc()
            Thread.sleep(10)
        }
        assertEquals(0, device.memory().bytes)
    }

    @Test
    fun threadsTakeTurns() {
        val sums = DoubleArray(4)
        List(4) { i ->
            thread { repeat(50) { sums[i] += scope { (ones(10) * i).sum().item() } } }
        }.forEach { it.join() }
        assertArrayEquals(doubleArrayOf(0.0, 500.0, 1000.0, 1500.0), sums, 0.0)
    }
}

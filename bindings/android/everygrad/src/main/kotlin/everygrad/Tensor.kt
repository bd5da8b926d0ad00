package everygrad

import java.nio.ByteBuffer
import java.nio.ByteOrder

enum class DType { FLOAT32, INT32, UINT8, BOOL, FLOAT16, BFLOAT16 }

/** A tensor handle. Ops return new handles, unless they are in place. Reads wait for the device and return copies. */
class Tensor internal constructor(handle: Handle) : TensorOps(handle) {
    internal var isKept = false

    val shape: List<Int> get() = callNative("Tensor.shape", this).asList { it.asInt() }
    val dtype: DType get() = DType.valueOf((callNative("Tensor.dtype", this) as String).uppercase())
    val device: Device get() = callNative("Tensor.device", this) as Device
    val isLeaf: Boolean get() = callNative("Tensor.is_leaf", this) as Boolean

    var requiresGrad: Boolean
        get() = callNative("Tensor.requires_grad", this) as Boolean
        set(value) = (callNative("Tensor.requires_grad_", this, value) as Tensor).close()

    /** The accumulated gradient, as a new handle. */
    var grad: Tensor?
        get() = callNative("Tensor.grad", this) as Tensor?
        set(value) {
            callNative("Tensor.set_grad", this, value)
        }

    fun dim(): Int = shape.size

    fun size(dim: Int): Int = callNative("Tensor.size", this, dim).asInt()

    fun numel(): Int = shape.fold(1, Int::times)

    /** Computes the gradient of this scalar, or of `(this * gradient).sum()`, and adds it to each leaf's `grad`. */
    fun backward(gradient: Tensor? = null, retainGraph: Boolean? = null, createGraph: Boolean = false) {
        callNative("Tensor.backward", this, gradient, retainGraph, createGraph)
    }

    /** Makes `backward` accumulate a gradient for this tensor even though it is not a leaf. */
    fun retainGrad() {
        callNative("Tensor.retain_grad", this)
    }

    /** Returns this tensor where `condition` is true, and `other` elsewhere. */
    fun where(condition: Tensor, other: Operand): Tensor = callNative("Tensor.where", this, condition, other) as Tensor

    fun float(): Tensor = to(DType.FLOAT32)

    fun half(): Tensor = to(DType.FLOAT16)

    fun bfloat16(): Tensor = to(DType.BFLOAT16)

    fun int(): Tensor = to(DType.INT32)

    /** Same as [int], since there is no int64. */
    fun long(): Tensor = int()

    fun byte(): Tensor = to(DType.UINT8)

    fun bool(): Tensor = to(DType.BOOL)

    private fun read(dtype: DType): ByteBuffer {
        val bytes = collecting { callNative("Tensor.read_bytes", detach().to(dtype)) as ByteArray }
        return ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder())
    }

    /** Returns the values in row-major order. */
    fun toFloatArray(): FloatArray = with(read(DType.FLOAT32).asFloatBuffer()) { FloatArray(remaining()).also(::get) }

    fun toIntArray(): IntArray = with(read(DType.INT32).asIntBuffer()) { IntArray(remaining()).also(::get) }

    fun toByteArray(): ByteArray = read(DType.UINT8).array()

    /** Returns the value of a one-element tensor. */
    fun item(): Double {
        if (numel() != 1) throw EverygradException(ErrorKind.INVALID_ARGUMENT, "item: $this has not one element")
        return if (dtype == DType.INT32) toIntArray()[0].toDouble() else toFloatArray()[0].toDouble()
    }

    /** Formats the values as PyTorch prints them. */
    fun format(precision: Int = 4): String = callNative("Tensor.format", this, precision) as String

    override fun toString(): String = "Tensor($shape, ${dtype.name.lowercase()})"

    operator fun get(vararg indices: Index?): Tensor = index(indices.asList())

    operator fun set(vararg indices: Index?, values: Operand) {
        indexPut_(indices.asList(), values)
    }

    operator fun plus(other: Operand): Tensor = add(other)

    operator fun minus(other: Operand): Tensor = sub(other)

    operator fun times(other: Operand): Tensor = mul(other)

    operator fun div(other: Operand): Tensor = div(other, null)

    operator fun unaryMinus(): Tensor = neg()
}

internal fun inPlace(receiver: Tensor, result: Any?): Tensor = receiver.also { (result as Tensor).close() }

/**
 * Creates a tensor from a number, or from a row-major `FloatArray`, `DoubleArray`, `IntArray`, `LongArray` or
 * `ByteArray`. The data is copied. `dtype` defaults to float32, int32 or uint8, according to the data. An array is 1-D
 * unless `shape` is set.
 */
fun tensor(
    data: Any,
    shape: List<Int>? = null,
    dtype: DType? = null,
    device: Device? = null,
    requiresGrad: Boolean = false
): Tensor {
    val (elements, type) = when (data) {
        is FloatArray -> Elements(data, data.size, Float.SIZE_BYTES) to "float32"

        is DoubleArray -> Elements(data, data.size, Double.SIZE_BYTES) to "float64"

        is IntArray -> Elements(data, data.size, Int.SIZE_BYTES) to "int32"

        is LongArray -> Elements(data, data.size, Long.SIZE_BYTES) to "int64"

        is ByteArray -> Elements(data, data.size, Byte.SIZE_BYTES) to "uint8"

        is Float, is Double -> Elements(doubleArrayOf((data as Number).toDouble()), 1, Double.SIZE_BYTES) to "float64"

        is Number -> Elements(longArrayOf(data.toLong()), 1, Long.SIZE_BYTES) to "int64"

        else -> throw EverygradException(
            ErrorKind.INVALID_ARGUMENT,
            "tensor: data must be a number or a primitive array"
        )
    }
    val sizes = shape ?: if (data is Number) emptyList() else listOf(elements.count)
    return callNative("host.tensor", elements, type, sizes, dtype, device, requiresGrad) as Tensor
}

// Conversions between Kotlin values and C ABI values.
package everygrad

/** An `Int`, or a list of them. */
typealias Ints = Any

/** A number, or a list of them. */
typealias Reals = Any

/** An `Int`, a list of them, "same" or "valid". */
typealias Padding = Any

/** A number or a `Boolean`. */
typealias Scalar = Any

/** A [Tensor], a number or a `Boolean`. */
typealias Operand = Any

/** An `Int`, a list or a range of them, a [Tensor], a slice such as "1:-1", "...", or null for a new dimension. */
typealias Index = Any

/** A group of named values. */
abstract class Struct internal constructor() {
    internal abstract fun fields(): Map<String, Any?>
}

/** Marks an argument that is left at its default. */
internal object Absent

/** Mirrors `eg_tag`. */
internal enum class Tag {
    ABSENT,
    NONE,
    BOOL,
    INT,
    REAL,
    STRING,
    BYTES,
    LIST,
    MAP,
    TUPLE,
    TENSOR,
    DEVICE,
    INSTANCE,
    FUTURE,
    CALLBACK
}

/**
 * Mirrors `eg_value`, for jni.cpp. `bits` is a number, a pointer, or the size of a primitive array in bytes. `payload`
 * is that primitive array, an array of values, a [Callback], or a [Handle] to keep alive during the call.
 */
internal class Value(val tag: Int, val bits: Long, val payload: Any?) {
    constructor(tag: Tag, bits: Long = 0, payload: Any? = null) : this(tag.ordinal, bits, payload)
}

private fun bytesOf(array: Any, count: Int, width: Int): Value {
    val size = count.toLong() * width
    require(size <= UInt.MAX_VALUE.toLong()) { "an array of 4 GiB or more cannot be passed" }
    return Value(Tag.BYTES, size, array)
}

private fun itemsOf(tag: Tag, items: Iterable<*>): Value = Value(tag, payload = items.map(::encode).toTypedArray())

internal fun encode(value: Any?): Value = when (value) {
    Absent -> Value(Tag.ABSENT)
    null, Unit -> Value(Tag.NONE)
    is Boolean -> Value(Tag.BOOL, if (value) 1 else 0)
    is Int, is Long, is Short, is Byte -> Value(Tag.INT, (value as Number).toLong())
    is Number -> Value(Tag.REAL, value.toDouble().toRawBits())
    is String -> value.encodeToByteArray().let { Value(Tag.STRING, it.size.toLong(), it) }
    is Enum<*> -> encode(value.name.lowercase())
    is ByteArray -> bytesOf(value, value.size, Byte.SIZE_BYTES)
    is IntArray -> itemsOf(Tag.LIST, value.asList())
    is Elements -> bytesOf(value.array, value.count, value.width)
    is Iterable<*> -> itemsOf(Tag.LIST, value)
    is Map<*, *> -> itemsOf(Tag.MAP, value.flatMap { listOf(it.key as String, it.value) })
    is Struct -> encode(value.fields())
    is Resource -> Value(value.handle.tag, value.handle.pointer, value.handle)
    is Callback -> Value(Tag.CALLBACK, payload = value)
    else -> throw EverygradException(ErrorKind.INVALID_ARGUMENT, "a ${value.javaClass.name} cannot be an argument")
}

/** A primitive array, to be passed as bytes. */
internal class Elements(val array: Any, val count: Int, val width: Int)

internal fun decode(value: Value): Any? {
    fun items(): List<Any?> = (value.payload as Array<*>).map { decode(it as Value) }
    return when (val tag = Tag.entries[value.tag]) {
        Tag.ABSENT, Tag.NONE -> null
        Tag.BOOL -> value.bits != 0L
        Tag.INT -> value.bits
        Tag.REAL -> Double.fromBits(value.bits)
        Tag.STRING -> (value.payload as ByteArray).decodeToString()
        Tag.BYTES -> value.payload
        Tag.LIST -> items()
        Tag.MAP, Tag.TUPLE -> items().chunked(2).associate { (key, item) -> key to item }
        Tag.TENSOR -> Tensor(Handle(tag, value.bits)).also(::track)
        Tag.DEVICE -> Device(Handle(tag, value.bits))
        Tag.INSTANCE, Tag.FUTURE, Tag.CALLBACK -> Handle(tag, value.bits)
    }
}

internal fun Any?.asInt(): Int = Math.toIntExact(this as Long)

internal fun <T> Any?.asList(read: (Any?) -> T): List<T> = (this as List<*>).map(read)

internal fun <T> Any?.asMap(read: (Any?) -> T): Map<String, T> =
    (this as Map<*, *>).entries.associate { it.key as String to read(it.value) }

package everygrad.nn

import everygrad.Callback
import everygrad.DType
import everygrad.Device
import everygrad.Handle
import everygrad.Resource
import everygrad.Tensor
import everygrad.asList
import everygrad.asMap
import everygrad.callNative
import everygrad.collecting
import everygrad.keep
import kotlin.properties.PropertyDelegateProvider
import kotlin.properties.ReadOnlyProperty
import kotlin.reflect.KProperty

/** The keys that a non-strict load skipped. */
data class IncompatibleKeys(val missingKeys: List<String>, val unexpectedKeys: List<String>)

/** A property delegate, used with `by`, that registers a member under the property's name. */
typealias Member<T> = PropertyDelegateProvider<Module, ReadOnlyProperty<Module, T>>

/** Registers a submodule: `val fc by Linear(4, 2)`. */
operator fun <M : Module> M.provideDelegate(parent: Module, property: KProperty<*>): ReadOnlyProperty<Module, M> {
    parent.registerModule(property.name, this)
    return ReadOnlyProperty { _, _ -> this }
}

/** The base class of all layers and models. Each subclass declares `forward` with whatever signature it needs. */
open class Module internal constructor(handle: Handle) : Resource(handle) {
    constructor() : this(callNative("host.new_module") as Handle)

    /** The registered members, which are closed with this module. */
    private val declared = ArrayList<Resource>()

    /** True in training mode, which affects layers such as dropout and batch norm. */
    val training: Boolean get() = callNative("nn.Module.training", this) as Boolean

    /** Registers a submodule, and returns it. */
    fun <M : Module> registerModule(name: String, module: M): M {
        callNative("host.add_module", this, name, module)
        return module.also(declared::add)
    }

    private fun declare(function: String, data: Tensor, vararg rest: Any): Member<Tensor> = Member { _, property ->
        val tensor = keep(callNative(function, this, property.name, data, *rest) as Tensor).also(declared::add)
        ReadOnlyProperty { _, _ -> tensor }
    }

    /** Registers a parameter that is initialised from `data`: `val scale by parameter(ones(4))`. */
    protected fun parameter(data: Tensor): Member<Tensor> = declare("host.add_parameter", data)

    /** Registers a buffer: state that is not trained. Persistent buffers are included in the state dict. */
    protected fun buffer(data: Tensor, persistent: Boolean = true): Member<Tensor> =
        declare("host.add_buffer", data, persistent)

    /** Sets the training mode of this module and all its submodules. */
    fun train(mode: Boolean = true) {
        callNative("nn.Module.train", this, mode)
    }

    fun eval() = train(false)

    /** Returns a new handle to each parameter. A tied parameter appears once. */
    fun parameters(recurse: Boolean = true): List<Tensor> = namedParameters("", recurse).values.toList()

    fun namedParameters(prefix: String = "", recurse: Boolean = true): Map<String, Tensor> =
        callNative("nn.Module.named_parameters", this, prefix, recurse).asMap { it as Tensor }

    fun buffers(recurse: Boolean = true): List<Tensor> = namedBuffers("", recurse).values.toList()

    fun namedBuffers(prefix: String = "", recurse: Boolean = true): Map<String, Tensor> =
        callNative("nn.Module.named_buffers", this, prefix, recurse).asMap { it as Tensor }

    /** Returns the parameters and persistent buffers. A tied tensor appears under each of its names. */
    fun stateDict(): Map<String, Tensor> = callNative("nn.Module.state_dict", this).asMap { it as Tensor }

    /** Copies values into the module. If it throws, nothing has changed. `rename` maps source keys to module keys. */
    fun loadStateDict(
        stateDict: Map<String, Tensor>,
        strict: Boolean = true,
        rename: (String) -> String = { it }
    ): IncompatibleKeys {
        val result =
            callNative("nn.Module.load_state_dict", this, stateDict, strict, Callback { rename(it[0] as String) })
        val keys = result.asMap { list -> list.asList { it as String } }
        return IncompatibleKeys(keys.getValue("missingKeys"), keys.getValue("unexpectedKeys"))
    }

    /** Moves parameters, gradients and buffers to `device` in place, so existing optimizers keep working. */
    fun to(device: Device) {
        callNative("nn.Module.to", this, device)
    }

    /** Converts the floating-point parameters, gradients and buffers to `dtype` in place. */
    fun to(dtype: DType) {
        callNative("nn.Module.to", this, dtype)
    }

    fun zeroGrad(setToNone: Boolean = true) {
        callNative("nn.Module.zero_grad", this, setToNone)
    }

    /** Freezes or unfreezes every parameter. */
    @Suppress("ktlint:standard:function-naming")
    fun requiresGrad_(requiresGrad: Boolean = true) {
        callNative("nn.Module.requires_grad_", this, requiresGrad)
    }

    /** Returns a table of this module and its submodules, with their parameter shapes and counts. */
    fun summary(): String = callNative("nn.Module.summary", this) as String

    override fun close() {
        declared.forEach(Resource::close)
        super.close()
    }

    internal fun childHandles(): Map<*, *> =
        collecting { (callNative("host.members", this) as Map<*, *>)["children"] as Map<*, *> }

    internal fun child(name: String): Any? = childHandles()[name]

    internal fun member(name: String): Any? =
        collecting { namedParameters("", false)[name] ?: namedBuffers("", false)[name] }

    internal fun setMember(name: String, tensor: Tensor?) {
        callNative("host.set_member", this, name, tensor)
    }
}

/** A module that maps one tensor to one tensor. */
abstract class Layer internal constructor(handle: Handle) : Module(handle) {
    constructor() : this(callNative("host.new_module") as Handle)

    abstract fun forward(input: Tensor): Tensor
}

/** A layer whose `forward` is implemented in C++. */
open class BuiltInLayer internal constructor(handle: Handle) : Layer(handle) {
    override fun forward(input: Tensor): Tensor = callNative("nn.Layer.forward", this, input) as Tensor
}

/** A list of modules, named "0", "1" and so on. */
class ModuleList<M : Module>(private val modules: List<M>) :
    Module(),
    Iterable<M> by modules {
    init {
        modules.forEachIndexed { i, module -> registerModule("$i", module) }
    }

    operator fun get(index: Int): M = modules[index]
}

/** A chain of layers, named "0", "1" and so on. Each takes the output of the previous one. */
class Sequential(private vararg val layers: Layer) : Layer() {
    init {
        layers.forEachIndexed { i, layer -> registerModule("$i", layer) }
    }

    operator fun get(index: Int): Layer = layers[index]

    override fun forward(input: Tensor): Tensor = collecting { layers.fold(input) { x, layer -> layer.forward(x) } }
}

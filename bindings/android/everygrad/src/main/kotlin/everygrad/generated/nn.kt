// Generated from the public headers by `npm run generate`. Do not edit.
package everygrad.nn

import everygrad.*

/** Returns a causal mask [sz, sz], with -infinity above the diagonal and 0 elsewhere. */
fun generateSquareSubsequentMask(sz: Int, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("nn.generate_square_subsequent_mask", sz, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** Returns 8 or 4 for a quantized tensor, and 0 for any other. */
fun quantizedBits(tensor: Tensor): Int = callNative("nn.quantized_bits", tensor).asInt()

/** Computes input @ weight.T + bias. */
class Linear internal constructor(handle: Handle) : BuiltInLayer(handle) {
    constructor(inFeatures: Int, outFeatures: Int, bias: Boolean = true) : this(callNative("nn.Linear", inFeatures, outFeatures, bias) as Handle)
    var weight: Tensor
        get() = member("weight") as Tensor
        set(value) = setMember("weight", value)
    var bias: Tensor?
        get() = member("bias")?.let { it as Tensor }
        set(value) = setMember("bias", value)
}

/** A lookup table of embedding vectors. Row `paddingIdx` is initialised to zeros. */
class Embedding internal constructor(handle: Handle) : BuiltInLayer(handle) {
    /** `paddingIdx`: The index of a row that receives no gradient. `maxNorm`: If set, each row that is looked up is first rescaled in place to at most this norm. `scaleGradByFreq`: Whether a row's gradient is divided by the number of times that it was looked up. `sparse`: Has no effect: gradients are dense. */
    constructor(numEmbeddings: Int, embeddingDim: Int, paddingIdx: Int? = null, maxNorm: Number? = null, normType: Number = 2, scaleGradByFreq: Boolean = false, sparse: Boolean = false) : this(callNative("nn.Embedding", numEmbeddings, embeddingDim, paddingIdx ?: Absent, maxNorm ?: Absent, normType, scaleGradByFreq, sparse) as Handle)
    var weight: Tensor
        get() = member("weight") as Tensor
        set(value) = setMember("weight", value)
}

/** A lookup table whose rows `embeddingBag` combines. */
class EmbeddingBag internal constructor(handle: Handle) : Module(handle) {
    /** `mode`: "sum", "mean" or "max". */
    constructor(numEmbeddings: Int, embeddingDim: Int, maxNorm: Number? = null, normType: Number = 2, scaleGradByFreq: Boolean = false, mode: String = "mean", sparse: Boolean = false, includeLastOffset: Boolean = false, paddingIdx: Int? = null) : this(callNative("nn.EmbeddingBag", numEmbeddings, embeddingDim, maxNorm ?: Absent, normType, scaleGradByFreq, mode, sparse, includeLastOffset, paddingIdx ?: Absent) as Handle)
    fun forward(input: Tensor, offsets: Tensor? = null, perSampleWeights: Tensor? = null): Tensor = callNative("nn.EmbeddingBag.forward", this, input, offsets ?: Absent, perSampleWeights ?: Absent) as Tensor
    var weight: Tensor
        get() = member("weight") as Tensor
        set(value) = setMember("weight", value)
}

/** Computes `bilinear`. */
class Bilinear internal constructor(handle: Handle) : Module(handle) {
    constructor(in1Features: Int, in2Features: Int, outFeatures: Int, bias: Boolean = true) : this(callNative("nn.Bilinear", in1Features, in2Features, outFeatures, bias) as Handle)
    fun forward(input1: Tensor, input2: Tensor): Tensor = callNative("nn.Bilinear.forward", this, input1, input2) as Tensor
    var weight: Tensor
        get() = member("weight") as Tensor
        set(value) = setMember("weight", value)
    var bias: Tensor?
        get() = member("bias")?.let { it as Tensor }
        set(value) = setMember("bias", value)
}

/** A leaky ReLU with a learned slope: one for all channels, or one per channel. */
class PReLU internal constructor(handle: Handle) : BuiltInLayer(handle) {
    constructor(numParameters: Int = 1, init: Number = 0.25) : this(callNative("nn.PReLU", numParameters, init) as Handle)
    var weight: Tensor
        get() = member("weight") as Tensor
        set(value) = setMember("weight", value)
}

/** The base class of the convolutions. */
open class Convolution internal constructor(handle: Handle) : BuiltInLayer(handle) {
    var weight: Tensor
        get() = member("weight") as Tensor
        set(value) = setMember("weight", value)
    var bias: Tensor?
        get() = member("bias")?.let { it as Tensor }
        set(value) = setMember("bias", value)
}

/** A 1-D convolution over an input [N, C, L]. */
class Conv1d internal constructor(handle: Handle) : Convolution(handle) {
    /** `paddingMode`: "zeros", "reflect", "replicate" or "circular". */
    constructor(inChannels: Int, outChannels: Int, kernelSize: Ints, stride: Ints = 1, padding: Padding = 0, dilation: Ints = 1, groups: Int = 1, bias: Boolean = true, paddingMode: String = "zeros") : this(callNative("nn.Conv1d", inChannels, outChannels, kernelSize, stride, padding, dilation, groups, bias, paddingMode) as Handle)
}

/** A 2-D convolution over an input [N, C, H, W]. */
class Conv2d internal constructor(handle: Handle) : Convolution(handle) {
    /** `paddingMode`: "zeros", "reflect", "replicate" or "circular". */
    constructor(inChannels: Int, outChannels: Int, kernelSize: Ints, stride: Ints = 1, padding: Padding = 0, dilation: Ints = 1, groups: Int = 1, bias: Boolean = true, paddingMode: String = "zeros") : this(callNative("nn.Conv2d", inChannels, outChannels, kernelSize, stride, padding, dilation, groups, bias, paddingMode) as Handle)
}

/** A 3-D convolution over an input [N, C, D, H, W]. */
class Conv3d internal constructor(handle: Handle) : Convolution(handle) {
    /** `paddingMode`: "zeros", "reflect", "replicate" or "circular". */
    constructor(inChannels: Int, outChannels: Int, kernelSize: Ints, stride: Ints = 1, padding: Padding = 0, dilation: Ints = 1, groups: Int = 1, bias: Boolean = true, paddingMode: String = "zeros") : this(callNative("nn.Conv3d", inChannels, outChannels, kernelSize, stride, padding, dilation, groups, bias, paddingMode) as Handle)
}

/** A 1-D transposed convolution over an input [N, C, L]. */
class ConvTranspose1d internal constructor(handle: Handle) : Convolution(handle) {
    /** `paddingMode`: Must be "zeros". */
    constructor(inChannels: Int, outChannels: Int, kernelSize: Ints, stride: Ints = 1, padding: Ints = 0, outputPadding: Ints = 0, groups: Int = 1, bias: Boolean = true, dilation: Ints = 1, paddingMode: String = "zeros") : this(callNative("nn.ConvTranspose1d", inChannels, outChannels, kernelSize, stride, padding, outputPadding, groups, bias, dilation, paddingMode) as Handle)
}

/** A 2-D transposed convolution over an input [N, C, H, W]. */
class ConvTranspose2d internal constructor(handle: Handle) : Convolution(handle) {
    /** `paddingMode`: Must be "zeros". */
    constructor(inChannels: Int, outChannels: Int, kernelSize: Ints, stride: Ints = 1, padding: Ints = 0, outputPadding: Ints = 0, groups: Int = 1, bias: Boolean = true, dilation: Ints = 1, paddingMode: String = "zeros") : this(callNative("nn.ConvTranspose2d", inChannels, outChannels, kernelSize, stride, padding, outputPadding, groups, bias, dilation, paddingMode) as Handle)
}

/** A 3-D transposed convolution over an input [N, C, D, H, W]. */
class ConvTranspose3d internal constructor(handle: Handle) : Convolution(handle) {
    /** `paddingMode`: Must be "zeros". */
    constructor(inChannels: Int, outChannels: Int, kernelSize: Ints, stride: Ints = 1, padding: Ints = 0, outputPadding: Ints = 0, groups: Int = 1, bias: Boolean = true, dilation: Ints = 1, paddingMode: String = "zeros") : this(callNative("nn.ConvTranspose3d", inChannels, outChannels, kernelSize, stride, padding, outputPadding, groups, bias, dilation, paddingMode) as Handle)
}

/** The base class of batch norm and instance norm, which can track running statistics. */
open class ChannelNorm internal constructor(handle: Handle) : BuiltInLayer(handle) {
    var weight: Tensor?
        get() = member("weight")?.let { it as Tensor }
        set(value) = setMember("weight", value)
    var bias: Tensor?
        get() = member("bias")?.let { it as Tensor }
        set(value) = setMember("bias", value)
    var runningMean: Tensor?
        get() = member("running_mean")?.let { it as Tensor }
        set(value) = setMember("running_mean", value)
    var runningVar: Tensor?
        get() = member("running_var")?.let { it as Tensor }
        set(value) = setMember("running_var", value)
    var numBatchesTracked: Tensor?
        get() = member("num_batches_tracked")?.let { it as Tensor }
        set(value) = setMember("num_batches_tracked", value)
}

/** Normalises each channel of an input [N, C] or [N, C, L], and tracks running statistics for evaluation. */
class BatchNorm1d internal constructor(handle: Handle) : ChannelNorm(handle) {
    /** `momentum`: Pass none for a cumulative average over all batches. */
    constructor(numFeatures: Int, eps: Number = 1e-5, momentum: Number? = 0.1, affine: Boolean = true, trackRunningStats: Boolean = true, bias: Boolean = true) : this(callNative("nn.BatchNorm1d", numFeatures, eps, momentum, affine, trackRunningStats, bias) as Handle)
}

/** Normalises each channel of an input [N, C, H, W], and tracks running statistics for evaluation. */
class BatchNorm2d internal constructor(handle: Handle) : ChannelNorm(handle) {
    /** `momentum`: Pass none for a cumulative average over all batches. */
    constructor(numFeatures: Int, eps: Number = 1e-5, momentum: Number? = 0.1, affine: Boolean = true, trackRunningStats: Boolean = true, bias: Boolean = true) : this(callNative("nn.BatchNorm2d", numFeatures, eps, momentum, affine, trackRunningStats, bias) as Handle)
}

/** Like `BatchNorm2d`, for an input [N, C, D, H, W]. */
class BatchNorm3d internal constructor(handle: Handle) : ChannelNorm(handle) {
    /** `momentum`: Pass none for a cumulative average over all batches. */
    constructor(numFeatures: Int, eps: Number = 1e-5, momentum: Number? = 0.1, affine: Boolean = true, trackRunningStats: Boolean = true, bias: Boolean = true) : this(callNative("nn.BatchNorm3d", numFeatures, eps, momentum, affine, trackRunningStats, bias) as Handle)
}

/** Normalises each channel of each sample in an input [N, C, L] or [C, L]. */
class InstanceNorm1d internal constructor(handle: Handle) : ChannelNorm(handle) {
    /** `momentum`: Pass none to leave the running statistics unchanged. */
    constructor(numFeatures: Int, eps: Number = 1e-5, momentum: Number? = 0.1, affine: Boolean = false, trackRunningStats: Boolean = false, bias: Boolean = true) : this(callNative("nn.InstanceNorm1d", numFeatures, eps, momentum, affine, trackRunningStats, bias) as Handle)
}

/** Normalises each channel of each sample in an input [N, C, H, W] or [C, H, W]. */
class InstanceNorm2d internal constructor(handle: Handle) : ChannelNorm(handle) {
    /** `momentum`: Pass none to leave the running statistics unchanged. */
    constructor(numFeatures: Int, eps: Number = 1e-5, momentum: Number? = 0.1, affine: Boolean = false, trackRunningStats: Boolean = false, bias: Boolean = true) : this(callNative("nn.InstanceNorm2d", numFeatures, eps, momentum, affine, trackRunningStats, bias) as Handle)
}

/** Like `InstanceNorm2d`, for an input [N, C, D, H, W] or [C, D, H, W]. */
class InstanceNorm3d internal constructor(handle: Handle) : ChannelNorm(handle) {
    /** `momentum`: Pass none to leave the running statistics unchanged. */
    constructor(numFeatures: Int, eps: Number = 1e-5, momentum: Number? = 0.1, affine: Boolean = false, trackRunningStats: Boolean = false, bias: Boolean = true) : this(callNative("nn.InstanceNorm3d", numFeatures, eps, momentum, affine, trackRunningStats, bias) as Handle)
}

/** Normalises each group of channels of each sample. */
class GroupNorm internal constructor(handle: Handle) : BuiltInLayer(handle) {
    constructor(numGroups: Int, numChannels: Int, eps: Number = 1e-5, affine: Boolean = true, bias: Boolean = true) : this(callNative("nn.GroupNorm", numGroups, numChannels, eps, affine, bias) as Handle)
    var weight: Tensor?
        get() = member("weight")?.let { it as Tensor }
        set(value) = setMember("weight", value)
    var bias: Tensor?
        get() = member("bias")?.let { it as Tensor }
        set(value) = setMember("bias", value)
}

/** Normalises over the last dimensions, which must match `normalizedShape`. */
class LayerNorm internal constructor(handle: Handle) : BuiltInLayer(handle) {
    constructor(normalizedShape: Ints, eps: Number = 1e-5, elementwiseAffine: Boolean = true, bias: Boolean = true) : this(callNative("nn.LayerNorm", normalizedShape, eps, elementwiseAffine, bias) as Handle)
    var weight: Tensor?
        get() = member("weight")?.let { it as Tensor }
        set(value) = setMember("weight", value)
    var bias: Tensor?
        get() = member("bias")?.let { it as Tensor }
        set(value) = setMember("bias", value)
}

/** Divides by the root mean square over the last dimensions, which must match `normalizedShape`. */
class RMSNorm internal constructor(handle: Handle) : BuiltInLayer(handle) {
    /** `eps`: Defaults to float32's machine epsilon. */
    constructor(normalizedShape: Ints, eps: Number? = null, elementwiseAffine: Boolean = true) : this(callNative("nn.RMSNorm", normalizedShape, eps ?: Absent, elementwiseAffine) as Handle)
    var weight: Tensor?
        get() = member("weight")?.let { it as Tensor }
        set(value) = setMember("weight", value)
}

/** The base class of the layers without parameters or buffers. */
open class Stateless internal constructor(handle: Handle) : BuiltInLayer(handle) {
}

/** Returns its input. */
class Identity internal constructor(handle: Handle) : Stateless(handle) {
    constructor() : this(callNative("nn.Identity") as Handle)
}

/** Applies `flatten`. */
class Flatten internal constructor(handle: Handle) : Stateless(handle) {
    constructor(startDim: Int = 1, endDim: Int = -1) : this(callNative("nn.Flatten", startDim, endDim) as Handle)
}

/** Applies `unflatten`. */
class Unflatten internal constructor(handle: Handle) : Stateless(handle) {
    constructor(dim: Int, unflattenedSize: Ints) : this(callNative("nn.Unflatten", dim, unflattenedSize) as Handle)
}

/** Applies `dropout` in training mode. */
class Dropout internal constructor(handle: Handle) : Stateless(handle) {
    constructor(p: Number = 0.5, inplace: Boolean = false) : this(callNative("nn.Dropout", p, inplace) as Handle)
}

/** Applies `dropout2d` in training mode. */
class Dropout2d internal constructor(handle: Handle) : Stateless(handle) {
    constructor(p: Number = 0.5, inplace: Boolean = false) : this(callNative("nn.Dropout2d", p, inplace) as Handle)
}

/** Applies `interpolate`. */
class Upsample internal constructor(handle: Handle) : Stateless(handle) {
    /** `size`: The output size. Set either this or `scaleFactor`. `mode`: "nearest", "nearest-exact", "linear", "bilinear", "trilinear", "bicubic" or "area". `antialias`: Whether to filter out aliasing when downsampling. Only for "bilinear" and "bicubic". */
    constructor(size: Ints? = null, scaleFactor: Reals? = null, mode: String = "nearest", alignCorners: Boolean? = null, recomputeScaleFactor: Boolean? = null, antialias: Boolean = false) : this(callNative("nn.Upsample", size ?: Absent, scaleFactor ?: Absent, mode, alignCorners ?: Absent, recomputeScaleFactor ?: Absent, antialias) as Handle)
}

/** Applies `pixelShuffle`. */
class PixelShuffle internal constructor(handle: Handle) : Stateless(handle) {
    constructor(upscaleFactor: Int) : this(callNative("nn.PixelShuffle", upscaleFactor) as Handle)
}

/** Applies `pixelUnshuffle`. */
class PixelUnshuffle internal constructor(handle: Handle) : Stateless(handle) {
    constructor(downscaleFactor: Int) : this(callNative("nn.PixelUnshuffle", downscaleFactor) as Handle)
}

/** Applies `relu`. */
class ReLU internal constructor(handle: Handle) : Stateless(handle) {
    constructor(inplace: Boolean = false) : this(callNative("nn.ReLU", inplace) as Handle)
}

/** Applies `relu6`. */
class ReLU6 internal constructor(handle: Handle) : Stateless(handle) {
    constructor(inplace: Boolean = false) : this(callNative("nn.ReLU6", inplace) as Handle)
}

/** Applies `selu`. */
class SELU internal constructor(handle: Handle) : Stateless(handle) {
    constructor(inplace: Boolean = false) : this(callNative("nn.SELU", inplace) as Handle)
}

/** Applies `silu`. */
class SiLU internal constructor(handle: Handle) : Stateless(handle) {
    constructor(inplace: Boolean = false) : this(callNative("nn.SiLU", inplace) as Handle)
}

/** Applies `mish`. */
class Mish internal constructor(handle: Handle) : Stateless(handle) {
    constructor(inplace: Boolean = false) : this(callNative("nn.Mish", inplace) as Handle)
}

/** Applies `hardsigmoid`. */
class Hardsigmoid internal constructor(handle: Handle) : Stateless(handle) {
    constructor(inplace: Boolean = false) : this(callNative("nn.Hardsigmoid", inplace) as Handle)
}

/** Applies `hardswish`. */
class Hardswish internal constructor(handle: Handle) : Stateless(handle) {
    constructor(inplace: Boolean = false) : this(callNative("nn.Hardswish", inplace) as Handle)
}

/** Applies `sigmoid`. */
class Sigmoid internal constructor(handle: Handle) : Stateless(handle) {
    constructor() : this(callNative("nn.Sigmoid") as Handle)
}

/** Applies `logsigmoid`. */
class LogSigmoid internal constructor(handle: Handle) : Stateless(handle) {
    constructor() : this(callNative("nn.LogSigmoid") as Handle)
}

/** Applies `tanh`. */
class Tanh internal constructor(handle: Handle) : Stateless(handle) {
    constructor() : this(callNative("nn.Tanh") as Handle)
}

/** Applies `leakyRelu`. */
class LeakyReLU internal constructor(handle: Handle) : Stateless(handle) {
    constructor(negativeSlope: Number = 0.01, inplace: Boolean = false) : this(callNative("nn.LeakyReLU", negativeSlope, inplace) as Handle)
}

/** Applies `elu`. */
class ELU internal constructor(handle: Handle) : Stateless(handle) {
    constructor(alpha: Number = 1, inplace: Boolean = false) : this(callNative("nn.ELU", alpha, inplace) as Handle)
}

/** Applies `gelu`. */
class GELU internal constructor(handle: Handle) : Stateless(handle) {
    constructor(approximate: String = "none") : this(callNative("nn.GELU", approximate) as Handle)
}

/** Applies `glu`. */
class GLU internal constructor(handle: Handle) : Stateless(handle) {
    constructor(dim: Int = -1) : this(callNative("nn.GLU", dim) as Handle)
}

/** Applies `softplus`. */
class Softplus internal constructor(handle: Handle) : Stateless(handle) {
    constructor(beta: Number = 1, threshold: Number = 20) : this(callNative("nn.Softplus", beta, threshold) as Handle)
}

/** Applies `hardtanh`. */
class Hardtanh internal constructor(handle: Handle) : Stateless(handle) {
    constructor(minVal: Number = -1, maxVal: Number = 1, inplace: Boolean = false) : this(callNative("nn.Hardtanh", minVal, maxVal, inplace) as Handle)
}

/** Applies `softmax`. */
class Softmax internal constructor(handle: Handle) : Stateless(handle) {
    constructor(dim: Int) : this(callNative("nn.Softmax", dim) as Handle)
}

/** Applies `logSoftmax`. */
class LogSoftmax internal constructor(handle: Handle) : Stateless(handle) {
    constructor(dim: Int) : this(callNative("nn.LogSoftmax", dim) as Handle)
}

/** Applies `avgPool1d`. */
class AvgPool1d internal constructor(handle: Handle) : Stateless(handle) {
    /** `stride`: Defaults to `kernelSize`. */
    constructor(kernelSize: Ints, stride: Ints? = null, padding: Ints = 0, ceilMode: Boolean = false, countIncludePad: Boolean = true, divisorOverride: Int? = null) : this(callNative("nn.AvgPool1d", kernelSize, stride ?: Absent, padding, ceilMode, countIncludePad, divisorOverride ?: Absent) as Handle)
}

/** Applies `adaptiveAvgPool1d`. */
class AdaptiveAvgPool1d internal constructor(handle: Handle) : Stateless(handle) {
    constructor(outputSize: Ints) : this(callNative("nn.AdaptiveAvgPool1d", outputSize) as Handle)
}

/** Applies `avgPool2d`. */
class AvgPool2d internal constructor(handle: Handle) : Stateless(handle) {
    /** `stride`: Defaults to `kernelSize`. */
    constructor(kernelSize: Ints, stride: Ints? = null, padding: Ints = 0, ceilMode: Boolean = false, countIncludePad: Boolean = true, divisorOverride: Int? = null) : this(callNative("nn.AvgPool2d", kernelSize, stride ?: Absent, padding, ceilMode, countIncludePad, divisorOverride ?: Absent) as Handle)
}

/** Applies `adaptiveAvgPool2d`. */
class AdaptiveAvgPool2d internal constructor(handle: Handle) : Stateless(handle) {
    constructor(outputSize: Ints) : this(callNative("nn.AdaptiveAvgPool2d", outputSize) as Handle)
}

/** Applies `celu`. */
class CELU internal constructor(handle: Handle) : Stateless(handle) {
    constructor(alpha: Number = 1, inplace: Boolean = false) : this(callNative("nn.CELU", alpha, inplace) as Handle)
}

/** Applies `threshold`. */
class Threshold internal constructor(handle: Handle) : Stateless(handle) {
    constructor(threshold: Number, value: Number, inplace: Boolean = false) : this(callNative("nn.Threshold", threshold, value, inplace) as Handle)
}

/** Applies `hardshrink`. */
class Hardshrink internal constructor(handle: Handle) : Stateless(handle) {
    constructor(lambd: Number = 0.5) : this(callNative("nn.Hardshrink", lambd) as Handle)
}

/** Applies `softshrink`. */
class Softshrink internal constructor(handle: Handle) : Stateless(handle) {
    constructor(lambd: Number = 0.5) : this(callNative("nn.Softshrink", lambd) as Handle)
}

/** Applies `tanhshrink`. */
class Tanhshrink internal constructor(handle: Handle) : Stateless(handle) {
    constructor() : this(callNative("nn.Tanhshrink") as Handle)
}

/** Applies `softsign`. */
class Softsign internal constructor(handle: Handle) : Stateless(handle) {
    constructor() : this(callNative("nn.Softsign") as Handle)
}

/** Applies `softmin`. */
class Softmin internal constructor(handle: Handle) : Stateless(handle) {
    constructor(dim: Int) : this(callNative("nn.Softmin", dim) as Handle)
}

/** Applies `dropout1d` in training mode. */
class Dropout1d internal constructor(handle: Handle) : Stateless(handle) {
    constructor(p: Number = 0.5, inplace: Boolean = false) : this(callNative("nn.Dropout1d", p, inplace) as Handle)
}

/** Applies `dropout3d` in training mode. */
class Dropout3d internal constructor(handle: Handle) : Stateless(handle) {
    constructor(p: Number = 0.5, inplace: Boolean = false) : this(callNative("nn.Dropout3d", p, inplace) as Handle)
}

/** Applies `avgPool3d`. */
class AvgPool3d internal constructor(handle: Handle) : Stateless(handle) {
    /** `stride`: Defaults to `kernelSize`. */
    constructor(kernelSize: Ints, stride: Ints? = null, padding: Ints = 0, ceilMode: Boolean = false, countIncludePad: Boolean = true, divisorOverride: Int? = null) : this(callNative("nn.AvgPool3d", kernelSize, stride ?: Absent, padding, ceilMode, countIncludePad, divisorOverride ?: Absent) as Handle)
}

/** Applies `adaptiveAvgPool3d`. */
class AdaptiveAvgPool3d internal constructor(handle: Handle) : Stateless(handle) {
    constructor(outputSize: Ints) : this(callNative("nn.AdaptiveAvgPool3d", outputSize) as Handle)
}

/** Applies `channelShuffle`. */
class ChannelShuffle internal constructor(handle: Handle) : Stateless(handle) {
    constructor(groups: Int) : this(callNative("nn.ChannelShuffle", groups) as Handle)
}

/** Applies `localResponseNorm`. */
class LocalResponseNorm internal constructor(handle: Handle) : Stateless(handle) {
    constructor(size: Int, alpha: Number = 1e-4, beta: Number = 0.75, k: Number = 1) : this(callNative("nn.LocalResponseNorm", size, alpha, beta, k) as Handle)
}

/** Applies `unfold`. */
class Unfold internal constructor(handle: Handle) : Stateless(handle) {
    constructor(kernelSize: Ints, dilation: Ints = 1, padding: Ints = 0, stride: Ints = 1) : this(callNative("nn.Unfold", kernelSize, dilation, padding, stride) as Handle)
}

/** Applies `fold`. */
class Fold internal constructor(handle: Handle) : Stateless(handle) {
    constructor(outputSize: Ints, kernelSize: Ints, dilation: Ints = 1, padding: Ints = 0, stride: Ints = 1) : this(callNative("nn.Fold", outputSize, kernelSize, dilation, padding, stride) as Handle)
}

/** Pads the last dimension with zeros. */
class ZeroPad1d internal constructor(handle: Handle) : Stateless(handle) {
    constructor(padding: Ints) : this(callNative("nn.ZeroPad1d", padding) as Handle)
}

/** Pads the last two dimensions with zeros. */
class ZeroPad2d internal constructor(handle: Handle) : Stateless(handle) {
    constructor(padding: Ints) : this(callNative("nn.ZeroPad2d", padding) as Handle)
}

/** Pads the last dimension with `value`. */
class ConstantPad1d internal constructor(handle: Handle) : Stateless(handle) {
    constructor(padding: Ints, value: Number) : this(callNative("nn.ConstantPad1d", padding, value) as Handle)
}

/** Pads the last two dimensions with `value`. */
class ConstantPad2d internal constructor(handle: Handle) : Stateless(handle) {
    constructor(padding: Ints, value: Number) : this(callNative("nn.ConstantPad2d", padding, value) as Handle)
}

/** Pads the last dimension with a reflection. */
class ReflectionPad1d internal constructor(handle: Handle) : Stateless(handle) {
    constructor(padding: Ints) : this(callNative("nn.ReflectionPad1d", padding) as Handle)
}

/** Pads the last two dimensions with a reflection. */
class ReflectionPad2d internal constructor(handle: Handle) : Stateless(handle) {
    constructor(padding: Ints) : this(callNative("nn.ReflectionPad2d", padding) as Handle)
}

/** Pads the last dimension with copies of the edge. */
class ReplicationPad1d internal constructor(handle: Handle) : Stateless(handle) {
    constructor(padding: Ints) : this(callNative("nn.ReplicationPad1d", padding) as Handle)
}

/** Pads the last two dimensions with copies of the edge. */
class ReplicationPad2d internal constructor(handle: Handle) : Stateless(handle) {
    constructor(padding: Ints) : this(callNative("nn.ReplicationPad2d", padding) as Handle)
}

/** Pads the last dimension with the opposite end. */
class CircularPad1d internal constructor(handle: Handle) : Stateless(handle) {
    constructor(padding: Ints) : this(callNative("nn.CircularPad1d", padding) as Handle)
}

/** Pads the last two dimensions with the opposite end. */
class CircularPad2d internal constructor(handle: Handle) : Stateless(handle) {
    constructor(padding: Ints) : this(callNative("nn.CircularPad2d", padding) as Handle)
}

/** The base class of the max pooling layers. */
open class MaxPool internal constructor(handle: Handle) : Stateless(handle) {
    /** Like `forward`, but also returns the index of each maximum in the flattened spatial dimensions. */
    fun forwardWithIndices(input: Tensor): ValuesIndices = ValuesIndices.from(callNative("nn.MaxPool.forward_with_indices", this, input) as Map<*, *>)
}

/** Applies `maxPool1d`. */
class MaxPool1d internal constructor(handle: Handle) : MaxPool(handle) {
    /** `stride`: Defaults to `kernelSize`. `returnIndices`: If true, `forward` throws. Call `forwardWithIndices` instead. */
    constructor(kernelSize: Ints, stride: Ints? = null, padding: Ints = 0, dilation: Ints = 1, returnIndices: Boolean = false, ceilMode: Boolean = false) : this(callNative("nn.MaxPool1d", kernelSize, stride ?: Absent, padding, dilation, returnIndices, ceilMode) as Handle)
}

/** Applies `adaptiveMaxPool1d`. */
class AdaptiveMaxPool1d internal constructor(handle: Handle) : MaxPool(handle) {
    constructor(outputSize: Ints, returnIndices: Boolean = false) : this(callNative("nn.AdaptiveMaxPool1d", outputSize, returnIndices) as Handle)
}

/** Applies `maxPool2d`. */
class MaxPool2d internal constructor(handle: Handle) : MaxPool(handle) {
    /** `stride`: Defaults to `kernelSize`. `returnIndices`: If true, `forward` throws. Call `forwardWithIndices` instead. */
    constructor(kernelSize: Ints, stride: Ints? = null, padding: Ints = 0, dilation: Ints = 1, returnIndices: Boolean = false, ceilMode: Boolean = false) : this(callNative("nn.MaxPool2d", kernelSize, stride ?: Absent, padding, dilation, returnIndices, ceilMode) as Handle)
}

/** Applies `adaptiveMaxPool2d`. */
class AdaptiveMaxPool2d internal constructor(handle: Handle) : MaxPool(handle) {
    constructor(outputSize: Ints, returnIndices: Boolean = false) : this(callNative("nn.AdaptiveMaxPool2d", outputSize, returnIndices) as Handle)
}

/** Applies `maxPool3d`. */
class MaxPool3d internal constructor(handle: Handle) : MaxPool(handle) {
    /** `stride`: Defaults to `kernelSize`. `returnIndices`: If true, `forward` throws. Call `forwardWithIndices` instead. */
    constructor(kernelSize: Ints, stride: Ints? = null, padding: Ints = 0, dilation: Ints = 1, returnIndices: Boolean = false, ceilMode: Boolean = false) : this(callNative("nn.MaxPool3d", kernelSize, stride ?: Absent, padding, dilation, returnIndices, ceilMode) as Handle)
}

/** The base class of the layers that undo max pooling. */
open class MaxUnpool internal constructor(handle: Handle) : Module(handle) {
    fun forward(input: Tensor, indices: Tensor, outputSize: Ints? = null): Tensor = callNative("nn.MaxUnpool.forward", this, input, indices, outputSize ?: Absent) as Tensor
}

/** Applies `maxUnpool1d`. */
class MaxUnpool1d internal constructor(handle: Handle) : MaxUnpool(handle) {
    constructor(kernelSize: Ints, stride: Ints? = null, padding: Ints = 0) : this(callNative("nn.MaxUnpool1d", kernelSize, stride ?: Absent, padding) as Handle)
}

/** Applies `maxUnpool2d`. */
class MaxUnpool2d internal constructor(handle: Handle) : MaxUnpool(handle) {
    constructor(kernelSize: Ints, stride: Ints? = null, padding: Ints = 0) : this(callNative("nn.MaxUnpool2d", kernelSize, stride ?: Absent, padding) as Handle)
}

/** Applies `maxUnpool3d`. */
class MaxUnpool3d internal constructor(handle: Handle) : MaxUnpool(handle) {
    constructor(kernelSize: Ints, stride: Ints? = null, padding: Ints = 0) : this(callNative("nn.MaxUnpool3d", kernelSize, stride ?: Absent, padding) as Handle)
}

/** The base class of the layers that compare two tensors. */
open class Comparison internal constructor(handle: Handle) : Module(handle) {
    fun forward(x1: Tensor, x2: Tensor): Tensor = callNative("nn.Comparison.forward", this, x1, x2) as Tensor
}

/** Computes `cosineSimilarity`. */
class CosineSimilarity internal constructor(handle: Handle) : Comparison(handle) {
    constructor(dim: Int = 1, eps: Number = 1e-8) : this(callNative("nn.CosineSimilarity", dim, eps) as Handle)
}

/** Computes `pairwiseDistance`. */
class PairwiseDistance internal constructor(handle: Handle) : Comparison(handle) {
    constructor(p: Number = 2, eps: Number = 1e-6, keepdim: Boolean = false) : this(callNative("nn.PairwiseDistance", p, eps, keepdim) as Handle)
}

/** The base class of the recurrent layers and cells. Parameters have names such as "weight_ih_l0". */
open class Recurrent internal constructor(handle: Handle) : Module(handle) {
}

/** An Elman RNN over sequences [T, N, input_size] or [T, input_size]. */
class RNN internal constructor(handle: Handle) : Recurrent(handle) {
    /** `nonlinearity`: "tanh" or "relu". `dropout`: The dropout probability between layers. */
    constructor(inputSize: Int, hiddenSize: Int, numLayers: Int = 1, nonlinearity: String = "tanh", bias: Boolean = true, batchFirst: Boolean = false, dropout: Number = 0, bidirectional: Boolean = false) : this(callNative("nn.RNN", inputSize, hiddenSize, numLayers, nonlinearity, bias, batchFirst, dropout, bidirectional) as Handle)
    /** `hx` is the initial hidden state, [layers * directions, N, hidden_size]. It defaults to zeros. */
    fun forward(input: Tensor, hx: Tensor? = null): RNNOutput = RNNOutput.from(callNative("nn.RNN.forward", this, input, hx ?: Absent) as Map<*, *>)
    fun forward(input: everygrad.nn.utils.rnn.PackedSequence, hx: Tensor? = null): PackedRNNOutput = PackedRNNOutput.from(callNative("nn.RNN.forward", this, input, hx ?: Absent) as Map<*, *>)
}

/** A gated recurrent unit (GRU) network over sequences [T, N, input_size] or [T, input_size]. */
class GRU internal constructor(handle: Handle) : Recurrent(handle) {
    /** `dropout`: The dropout probability between layers. */
    constructor(inputSize: Int, hiddenSize: Int, numLayers: Int = 1, bias: Boolean = true, batchFirst: Boolean = false, dropout: Number = 0, bidirectional: Boolean = false) : this(callNative("nn.GRU", inputSize, hiddenSize, numLayers, bias, batchFirst, dropout, bidirectional) as Handle)
    /** `hx` is the initial hidden state, [layers * directions, N, hidden_size]. It defaults to zeros. */
    fun forward(input: Tensor, hx: Tensor? = null): RNNOutput = RNNOutput.from(callNative("nn.GRU.forward", this, input, hx ?: Absent) as Map<*, *>)
    fun forward(input: everygrad.nn.utils.rnn.PackedSequence, hx: Tensor? = null): PackedRNNOutput = PackedRNNOutput.from(callNative("nn.GRU.forward", this, input, hx ?: Absent) as Map<*, *>)
}

/** A long short-term memory (LSTM) network over sequences [T, N, input_size] or [T, input_size]. */
class LSTM internal constructor(handle: Handle) : Recurrent(handle) {
    /** `dropout`: The dropout probability between layers. `projSize`: The size that the hidden state is projected to. 0 disables the projection. */
    constructor(inputSize: Int, hiddenSize: Int, numLayers: Int = 1, bias: Boolean = true, batchFirst: Boolean = false, dropout: Number = 0, bidirectional: Boolean = false, projSize: Int = 0) : this(callNative("nn.LSTM", inputSize, hiddenSize, numLayers, bias, batchFirst, dropout, bidirectional, projSize) as Handle)
    /** `hx` is the initial hidden and cell state, each [layers * directions, N, size]. Both default to zeros. */
    fun forward(input: Tensor, hx: List<Tensor>? = null): LSTMOutput = LSTMOutput.from(callNative("nn.LSTM.forward", this, input, hx ?: Absent) as Map<*, *>)
    fun forward(input: everygrad.nn.utils.rnn.PackedSequence, hx: List<Tensor>? = null): PackedLSTMOutput = PackedLSTMOutput.from(callNative("nn.LSTM.forward", this, input, hx ?: Absent) as Map<*, *>)
}

/** One time step of `RNN`, on an input [N, input_size]. */
class RNNCell internal constructor(handle: Handle) : Recurrent(handle) {
    constructor(inputSize: Int, hiddenSize: Int, bias: Boolean = true, nonlinearity: String = "tanh") : this(callNative("nn.RNNCell", inputSize, hiddenSize, bias, nonlinearity) as Handle)
    fun forward(input: Tensor, hx: Tensor? = null): Tensor = callNative("nn.RNNCell.forward", this, input, hx ?: Absent) as Tensor
}

/** One time step of `GRU`, on an input [N, input_size]. */
class GRUCell internal constructor(handle: Handle) : Recurrent(handle) {
    constructor(inputSize: Int, hiddenSize: Int, bias: Boolean = true) : this(callNative("nn.GRUCell", inputSize, hiddenSize, bias) as Handle)
    fun forward(input: Tensor, hx: Tensor? = null): Tensor = callNative("nn.GRUCell.forward", this, input, hx ?: Absent) as Tensor
}

/** One time step of `LSTM`, on an input [N, input_size]. */
class LSTMCell internal constructor(handle: Handle) : Recurrent(handle) {
    constructor(inputSize: Int, hiddenSize: Int, bias: Boolean = true) : this(callNative("nn.LSTMCell", inputSize, hiddenSize, bias) as Handle)
    fun forward(input: Tensor, hx: List<Tensor>? = null): List<Tensor> = callNative("nn.LSTMCell.forward", this, input, hx ?: Absent).asList { it as Tensor }
}

/** Multi-head attention, with input and output projections. */
class MultiheadAttention internal constructor(handle: Handle) : Module(handle) {
    /** `kdim`: The feature sizes of the keys and the values. `kdim` and `vdim` default to `embedDim`. */
    constructor(embedDim: Int, numHeads: Int, dropout: Number = 0, bias: Boolean = true, addBiasKv: Boolean = false, addZeroAttn: Boolean = false, kdim: Int? = null, vdim: Int? = null, batchFirst: Boolean = false) : this(callNative("nn.MultiheadAttention", embedDim, numHeads, dropout, bias, addBiasKv, addZeroAttn, kdim ?: Absent, vdim ?: Absent, batchFirst) as Handle)
    /** `keyPaddingMask`: Has shape [N, S], for a batch of N and S keys. `attnMask`: Has shape [L, S] or [N * num_heads, L, S], for L queries. */
    fun forward(query: Tensor, key: Tensor, value: Tensor, keyPaddingMask: Tensor? = null, needWeights: Boolean = true, attnMask: Tensor? = null, averageAttnWeights: Boolean = true, isCausal: Boolean = false): AttentionOutput = AttentionOutput.from(callNative("nn.MultiheadAttention.forward", this, query, key, value, keyPaddingMask ?: Absent, needWeights, attnMask ?: Absent, averageAttnWeights, isCausal) as Map<*, *>)
    /** The packed query, key and value projections. If their sizes differ, the three separate weights are used instead. */
    var inProjWeight: Tensor?
        get() = member("in_proj_weight")?.let { it as Tensor }
        set(value) = setMember("in_proj_weight", value)
    var qProjWeight: Tensor?
        get() = member("q_proj_weight")?.let { it as Tensor }
        set(value) = setMember("q_proj_weight", value)
    var kProjWeight: Tensor?
        get() = member("k_proj_weight")?.let { it as Tensor }
        set(value) = setMember("k_proj_weight", value)
    var vProjWeight: Tensor?
        get() = member("v_proj_weight")?.let { it as Tensor }
        set(value) = setMember("v_proj_weight", value)
    var inProjBias: Tensor?
        get() = member("in_proj_bias")?.let { it as Tensor }
        set(value) = setMember("in_proj_bias", value)
    var biasK: Tensor?
        get() = member("bias_k")?.let { it as Tensor }
        set(value) = setMember("bias_k", value)
    var biasV: Tensor?
        get() = member("bias_v")?.let { it as Tensor }
        set(value) = setMember("bias_v", value)
    val outProj: Linear get() = Linear(child("out_proj") as Handle)
}

/** The base class of the transformer layers. */
open class TransformerLayer internal constructor(handle: Handle) : Module(handle) {
    val selfAttn: MultiheadAttention get() = MultiheadAttention(child("self_attn") as Handle)
    val linear1: Linear get() = Linear(child("linear1") as Handle)
    val dropout: Dropout get() = Dropout(child("dropout") as Handle)
    val linear2: Linear get() = Linear(child("linear2") as Handle)
    val norm1: LayerNorm get() = LayerNorm(child("norm1") as Handle)
    val norm2: LayerNorm get() = LayerNorm(child("norm2") as Handle)
    val dropout1: Dropout get() = Dropout(child("dropout1") as Handle)
    val dropout2: Dropout get() = Dropout(child("dropout2") as Handle)
}

/** Self-attention followed by a feed-forward network. */
class TransformerEncoderLayer internal constructor(handle: Handle) : TransformerLayer(handle) {
    /** `activation`: "relu" or "gelu". */
    constructor(dModel: Int, nhead: Int, dimFeedforward: Int = 2048, dropout: Number = 0.1, activation: String = "relu", layerNormEps: Number = 1e-5, batchFirst: Boolean = false, normFirst: Boolean = false, bias: Boolean = true) : this(callNative("nn.TransformerEncoderLayer", dModel, nhead, dimFeedforward, dropout, activation, layerNormEps, batchFirst, normFirst, bias) as Handle)
    fun forward(src: Tensor, srcMask: Tensor? = null, srcKeyPaddingMask: Tensor? = null, isCausal: Boolean = false): Tensor = callNative("nn.TransformerEncoderLayer.forward", this, src, srcMask ?: Absent, srcKeyPaddingMask ?: Absent, isCausal) as Tensor
}

/** Self-attention, cross-attention to the encoder's `memory`, and a feed-forward network. */
class TransformerDecoderLayer internal constructor(handle: Handle) : TransformerLayer(handle) {
    /** `activation`: "relu" or "gelu". */
    constructor(dModel: Int, nhead: Int, dimFeedforward: Int = 2048, dropout: Number = 0.1, activation: String = "relu", layerNormEps: Number = 1e-5, batchFirst: Boolean = false, normFirst: Boolean = false, bias: Boolean = true) : this(callNative("nn.TransformerDecoderLayer", dModel, nhead, dimFeedforward, dropout, activation, layerNormEps, batchFirst, normFirst, bias) as Handle)
    fun forward(tgt: Tensor, memory: Tensor, tgtMask: Tensor? = null, memoryMask: Tensor? = null, tgtKeyPaddingMask: Tensor? = null, memoryKeyPaddingMask: Tensor? = null, tgtIsCausal: Boolean = false, memoryIsCausal: Boolean = false): Tensor = callNative("nn.TransformerDecoderLayer.forward", this, tgt, memory, tgtMask ?: Absent, memoryMask ?: Absent, tgtKeyPaddingMask ?: Absent, memoryKeyPaddingMask ?: Absent, tgtIsCausal, memoryIsCausal) as Tensor
    val multiheadAttn: MultiheadAttention get() = MultiheadAttention(child("multihead_attn") as Handle)
    val norm3: LayerNorm get() = LayerNorm(child("norm3") as Handle)
    val dropout3: Dropout get() = Dropout(child("dropout3") as Handle)
}

/** The base class of the encoder and the decoder. */
open class TransformerStack internal constructor(handle: Handle) : Module(handle) {
}

/** A stack of copies of `encoderLayer`, weights included, followed by an optional `norm`. `norm` is not copied, and must outlive the encoder. */
class TransformerEncoder internal constructor(handle: Handle) : TransformerStack(handle) {
    /** The last two arguments have no effect. */
    constructor(encoderLayer: TransformerEncoderLayer, numLayers: Int, norm: BuiltInLayer? = null, enableNestedTensor: Boolean = true, maskCheck: Boolean = true) : this(callNative("nn.TransformerEncoder", encoderLayer, numLayers, norm ?: Absent, enableNestedTensor, maskCheck) as Handle)
    fun forward(src: Tensor, mask: Tensor? = null, srcKeyPaddingMask: Tensor? = null, isCausal: Boolean? = null): Tensor = callNative("nn.TransformerEncoder.forward", this, src, mask ?: Absent, srcKeyPaddingMask ?: Absent, isCausal ?: Absent) as Tensor
    val layers: List<TransformerEncoderLayer> get() = Module(child("layers") as Handle).childHandles().values.map { TransformerEncoderLayer(it as Handle) }
}

/** A stack of copies of `decoderLayer`, weights included, followed by an optional `norm`. `norm` is not copied, and must outlive the decoder. */
class TransformerDecoder internal constructor(handle: Handle) : TransformerStack(handle) {
    constructor(decoderLayer: TransformerDecoderLayer, numLayers: Int, norm: BuiltInLayer? = null) : this(callNative("nn.TransformerDecoder", decoderLayer, numLayers, norm ?: Absent) as Handle)
    fun forward(tgt: Tensor, memory: Tensor, tgtMask: Tensor? = null, memoryMask: Tensor? = null, tgtKeyPaddingMask: Tensor? = null, memoryKeyPaddingMask: Tensor? = null, tgtIsCausal: Boolean = false, memoryIsCausal: Boolean = false): Tensor = callNative("nn.TransformerDecoder.forward", this, tgt, memory, tgtMask ?: Absent, memoryMask ?: Absent, tgtKeyPaddingMask ?: Absent, memoryKeyPaddingMask ?: Absent, tgtIsCausal, memoryIsCausal) as Tensor
    val layers: List<TransformerDecoderLayer> get() = Module(child("layers") as Handle).childHandles().values.map { TransformerDecoderLayer(it as Handle) }
}

/** A transformer encoder and decoder, each followed by a layer norm. */
class Transformer internal constructor(handle: Handle) : Module(handle) {
    /** `activation`: "relu" or "gelu". */
    constructor(dModel: Int = 512, nhead: Int = 8, numEncoderLayers: Int = 6, numDecoderLayers: Int = 6, dimFeedforward: Int = 2048, dropout: Number = 0.1, activation: String = "relu", layerNormEps: Number = 1e-5, batchFirst: Boolean = false, normFirst: Boolean = false, bias: Boolean = true) : this(callNative("nn.Transformer", dModel, nhead, numEncoderLayers, numDecoderLayers, dimFeedforward, dropout, activation, layerNormEps, batchFirst, normFirst, bias) as Handle)
    fun forward(src: Tensor, tgt: Tensor, srcMask: Tensor? = null, tgtMask: Tensor? = null, memoryMask: Tensor? = null, srcKeyPaddingMask: Tensor? = null, tgtKeyPaddingMask: Tensor? = null, memoryKeyPaddingMask: Tensor? = null, srcIsCausal: Boolean = false, tgtIsCausal: Boolean = false, memoryIsCausal: Boolean = false): Tensor = callNative("nn.Transformer.forward", this, src, tgt, srcMask ?: Absent, tgtMask ?: Absent, memoryMask ?: Absent, srcKeyPaddingMask ?: Absent, tgtKeyPaddingMask ?: Absent, memoryKeyPaddingMask ?: Absent, srcIsCausal, tgtIsCausal, memoryIsCausal) as Tensor
    val encoder: TransformerEncoder get() = TransformerEncoder(child("encoder") as Handle)
    val decoder: TransformerDecoder get() = TransformerDecoder(child("decoder") as Handle)
}

/** The base class of the losses. `weight` and `posWeight` from the options become buffers. */
open class Loss internal constructor(handle: Handle) : Module(handle) {
    fun forward(input: Tensor, target: Tensor): Tensor = callNative("nn.Loss.forward", this, input, target) as Tensor
    var weight: Tensor?
        get() = member("weight")?.let { it as Tensor }
        set(value) = setMember("weight", value)
    var posWeight: Tensor?
        get() = member("pos_weight")?.let { it as Tensor }
        set(value) = setMember("pos_weight", value)
}

/** Computes `crossEntropy`. */
class CrossEntropyLoss internal constructor(handle: Handle) : Loss(handle) {
    /** `weight`: One weight per class. */
    constructor(weight: Tensor? = null, sizeAverage: Boolean? = null, ignoreIndex: Int = -100, reduce: Boolean? = null, reduction: String = "mean", labelSmoothing: Number = 0) : this(callNative("nn.CrossEntropyLoss", weight ?: Absent, sizeAverage ?: Absent, ignoreIndex, reduce ?: Absent, reduction, labelSmoothing) as Handle)
}

/** Computes `nllLoss`. */
class NLLLoss internal constructor(handle: Handle) : Loss(handle) {
    /** `weight`: One weight per class. */
    constructor(weight: Tensor? = null, sizeAverage: Boolean? = null, ignoreIndex: Int = -100, reduce: Boolean? = null, reduction: String = "mean") : this(callNative("nn.NLLLoss", weight ?: Absent, sizeAverage ?: Absent, ignoreIndex, reduce ?: Absent, reduction) as Handle)
}

/** Computes `binaryCrossEntropy`. */
class BCELoss internal constructor(handle: Handle) : Loss(handle) {
    constructor(weight: Tensor? = null, sizeAverage: Boolean? = null, reduce: Boolean? = null, reduction: String = "mean") : this(callNative("nn.BCELoss", weight ?: Absent, sizeAverage ?: Absent, reduce ?: Absent, reduction) as Handle)
}

/** Computes `binaryCrossEntropyWithLogits`. */
class BCEWithLogitsLoss internal constructor(handle: Handle) : Loss(handle) {
    /** `posWeight`: The weight of positive examples. */
    constructor(weight: Tensor? = null, sizeAverage: Boolean? = null, reduce: Boolean? = null, reduction: String = "mean", posWeight: Tensor? = null) : this(callNative("nn.BCEWithLogitsLoss", weight ?: Absent, sizeAverage ?: Absent, reduce ?: Absent, reduction, posWeight ?: Absent) as Handle)
}

/** Computes `klDiv`. */
class KLDivLoss internal constructor(handle: Handle) : Loss(handle) {
    /** `reduction`: Also accepts "batchmean", which divides the sum by the batch size. */
    constructor(sizeAverage: Boolean? = null, reduce: Boolean? = null, reduction: String = "mean", logTarget: Boolean = false) : this(callNative("nn.KLDivLoss", sizeAverage ?: Absent, reduce ?: Absent, reduction, logTarget) as Handle)
}

/** Computes `mseLoss`. */
class MSELoss internal constructor(handle: Handle) : Loss(handle) {
    /** `weight`: One weight per element. The "mean" reduction divides by the sum of the weights. */
    constructor(sizeAverage: Boolean? = null, reduce: Boolean? = null, reduction: String = "mean", weight: Tensor? = null) : this(callNative("nn.MSELoss", sizeAverage ?: Absent, reduce ?: Absent, reduction, weight ?: Absent) as Handle)
}

/** Computes `l1Loss`. */
class L1Loss internal constructor(handle: Handle) : Loss(handle) {
    /** `weight`: One weight per element. The "mean" reduction divides by the sum of the weights. */
    constructor(sizeAverage: Boolean? = null, reduce: Boolean? = null, reduction: String = "mean", weight: Tensor? = null) : this(callNative("nn.L1Loss", sizeAverage ?: Absent, reduce ?: Absent, reduction, weight ?: Absent) as Handle)
}

/** Computes `huberLoss`. */
class HuberLoss internal constructor(handle: Handle) : Loss(handle) {
    /** `weight`: One weight per element. */
    constructor(reduction: String = "mean", delta: Number = 1, weight: Tensor? = null) : this(callNative("nn.HuberLoss", reduction, delta, weight ?: Absent) as Handle)
}

/** Computes `smoothL1Loss`. */
class SmoothL1Loss internal constructor(handle: Handle) : Loss(handle) {
    constructor(sizeAverage: Boolean? = null, reduce: Boolean? = null, reduction: String = "mean", beta: Number = 1) : this(callNative("nn.SmoothL1Loss", sizeAverage ?: Absent, reduce ?: Absent, reduction, beta) as Handle)
}

/** Computes `softMarginLoss`. */
class SoftMarginLoss internal constructor(handle: Handle) : Loss(handle) {
    constructor(sizeAverage: Boolean? = null, reduce: Boolean? = null, reduction: String = "mean") : this(callNative("nn.SoftMarginLoss", sizeAverage ?: Absent, reduce ?: Absent, reduction) as Handle)
}

/** Computes `multilabelSoftMarginLoss`. */
class MultiLabelSoftMarginLoss internal constructor(handle: Handle) : Loss(handle) {
    constructor(weight: Tensor? = null, sizeAverage: Boolean? = null, reduce: Boolean? = null, reduction: String = "mean") : this(callNative("nn.MultiLabelSoftMarginLoss", weight ?: Absent, sizeAverage ?: Absent, reduce ?: Absent, reduction) as Handle)
}

/** Computes `hingeEmbeddingLoss`. */
class HingeEmbeddingLoss internal constructor(handle: Handle) : Loss(handle) {
    constructor(margin: Number = 1, sizeAverage: Boolean? = null, reduce: Boolean? = null, reduction: String = "mean") : this(callNative("nn.HingeEmbeddingLoss", margin, sizeAverage ?: Absent, reduce ?: Absent, reduction) as Handle)
}

/** Computes `multiMarginLoss`. */
class MultiMarginLoss internal constructor(handle: Handle) : Loss(handle) {
    /** `p`: 1 or 2. `weight`: One weight per class. */
    constructor(p: Int = 1, margin: Number = 1, weight: Tensor? = null, sizeAverage: Boolean? = null, reduce: Boolean? = null, reduction: String = "mean") : this(callNative("nn.MultiMarginLoss", p, margin, weight ?: Absent, sizeAverage ?: Absent, reduce ?: Absent, reduction) as Handle)
}

/** Computes `poissonNllLoss`. */
class PoissonNLLLoss internal constructor(handle: Handle) : Loss(handle) {
    /** `logInput`: Whether the input is the logarithm of the rate. `full`: Whether to include Stirling's approximation of log(target!). */
    constructor(logInput: Boolean = true, full: Boolean = false, sizeAverage: Boolean? = null, eps: Number = 1e-8, reduce: Boolean? = null, reduction: String = "mean") : this(callNative("nn.PoissonNLLLoss", logInput, full, sizeAverage ?: Absent, eps, reduce ?: Absent, reduction) as Handle)
}

/** Computes `marginRankingLoss`. */
class MarginRankingLoss internal constructor(handle: Handle) : Module(handle) {
    constructor(margin: Number = 0, sizeAverage: Boolean? = null, reduce: Boolean? = null, reduction: String = "mean") : this(callNative("nn.MarginRankingLoss", margin, sizeAverage ?: Absent, reduce ?: Absent, reduction) as Handle)
    fun forward(input1: Tensor, input2: Tensor, target: Tensor): Tensor = callNative("nn.MarginRankingLoss.forward", this, input1, input2, target) as Tensor
}

/** Computes `cosineEmbeddingLoss`. */
class CosineEmbeddingLoss internal constructor(handle: Handle) : Module(handle) {
    constructor(margin: Number = 0, sizeAverage: Boolean? = null, reduce: Boolean? = null, reduction: String = "mean") : this(callNative("nn.CosineEmbeddingLoss", margin, sizeAverage ?: Absent, reduce ?: Absent, reduction) as Handle)
    fun forward(input1: Tensor, input2: Tensor, target: Tensor): Tensor = callNative("nn.CosineEmbeddingLoss.forward", this, input1, input2, target) as Tensor
}

/** Computes `tripletMarginLoss`. */
class TripletMarginLoss internal constructor(handle: Handle) : Module(handle) {
    /** `swap`: Whether the negative's distance is the smaller of those to the anchor and to the positive. */
    constructor(margin: Number = 1, p: Number = 2, eps: Number = 1e-6, swap: Boolean = false, sizeAverage: Boolean? = null, reduce: Boolean? = null, reduction: String = "mean") : this(callNative("nn.TripletMarginLoss", margin, p, eps, swap, sizeAverage ?: Absent, reduce ?: Absent, reduction) as Handle)
    fun forward(anchor: Tensor, positive: Tensor, negative: Tensor): Tensor = callNative("nn.TripletMarginLoss.forward", this, anchor, positive, negative) as Tensor
}

/** Computes `gaussianNllLoss`. */
class GaussianNLLLoss internal constructor(handle: Handle) : Module(handle) {
    /** `full`: Whether to include the constant term. `eps`: The least variance. */
    constructor(full: Boolean = false, eps: Number = 1e-6, reduction: String = "mean") : this(callNative("nn.GaussianNLLLoss", full, eps, reduction) as Handle)
    fun forward(input: Tensor, target: Tensor, `var`: Operand): Tensor = callNative("nn.GaussianNLLLoss.forward", this, input, target, `var`) as Tensor
}

/** Computes `ctcLoss`. */
class CTCLoss internal constructor(handle: Handle) : Module(handle) {
    /** `reduction`: "mean" first divides each loss by its target's length. `zeroInfinity`: Whether a target that cannot fit its input gives 0, and not infinity. */
    constructor(blank: Int = 0, reduction: String = "mean", zeroInfinity: Boolean = false) : this(callNative("nn.CTCLoss", blank, reduction, zeroInfinity) as Handle)
    fun forward(logProbs: Tensor, targets: Tensor, inputLengths: Tensor, targetLengths: Tensor): Tensor = callNative("nn.CTCLoss.forward", this, logProbs, targets, inputLengths, targetLengths) as Tensor
    fun forward(logProbs: Tensor, targets: Tensor, inputLengths: Ints, targetLengths: Ints): Tensor = callNative("nn.CTCLoss.forward", this, logProbs, targets, inputLengths, targetLengths) as Tensor
}

/** Freezes a model, and gives some of its Linear layers a trainable update of low rank, which the model's own `forward` then uses. It holds the updates as "adapters", and the model, which must outlive it, as "base_model". The classification head of a pretrained model is trained whole and saved with the updates, as in PEFT. */
class LoRA internal constructor(handle: Handle) : Module(handle) {
    /** `r`: The rank of each update. `loraAlpha`: An update is scaled by `lora_alpha / r`. `targetModules`: The Linear layers to adapt, by the ends of their names. With none: those named "c_attn" if any, and otherwise all. A name that no Linear layer has may be that of Conv2d layers, which are also the default in a ResNet. */
    constructor(model: Module, r: Int = 8, loraAlpha: Number = 8, loraDropout: Number = 0, targetModules: List<String>? = null) : this(callNative("nn.LoRA", model, r, loraAlpha, loraDropout, targetModules ?: Absent) as Handle)
    /** For layers that belong to no C++ module, such as those of a binding's model. It neither holds nor freezes them. `names` are those of the `layers`, and then of the `convolutions`. `r`: The rank of each update. `loraAlpha`: An update is scaled by `lora_alpha / r`. `targetModules`: The Linear layers to adapt, by the ends of their names. With none: those named "c_attn" if any, and otherwise all. A name that no Linear layer has may be that of Conv2d layers, which are also the default in a ResNet. */
    constructor(names: List<String>, layers: List<Linear>, r: Int = 8, loraAlpha: Number = 8, loraDropout: Number = 0, targetModules: List<String>? = null, convolutions: List<Conv2d>? = null) : this(callNative("nn.LoRA", names, layers, r, loraAlpha, loraDropout, targetModules ?: Absent, convolutions ?: Absent) as Handle)
    /** The updates' weights, under keys such as "transformer.h.0.attn.c_attn.lora_A.weight". */
    fun adapterStateDict(): Map<String, Tensor> = callNative("nn.LoRA.adapter_state_dict", this).asMap { it as Tensor }
    /** Copies such weights, or throws before it has changed any. */
    fun loadAdapterStateDict(stateDict: Map<String, Tensor>) { callNative("nn.LoRA.load_adapter_state_dict", this, stateDict) }
    /** The weight of each adapted layer with its update added, under its key in the model. None is quantized. It throws if `merge` would. */
    fun mergedWeights(): Map<String, Tensor> = callNative("nn.LoRA.merged_weights", this).asMap { it as Tensor }
    /** Adds each update to its layer's weight, and then calls `unload`. It throws if a weight is tied to another. A quantized weight is quantized again, which rounds a small update away; call `dequantize` first to keep it. */
    fun merge() { callNative("nn.LoRA.merge", this) }
    /** Removes the updates from the model, which stays frozen. */
    fun unload() { callNative("nn.LoRA.unload", this) }
}

/** `output` is the last layer's hidden state at every time step. `state` is every layer's final hidden state. */
data class RNNOutput(
    val output: Tensor,
    val state: Tensor,
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("output" to output, "state" to state)
    internal companion object {
        fun from(map: Map<*, *>): RNNOutput = RNNOutput(map["output"] as Tensor, map["state"] as Tensor)
    }
}

/** As RNNOutput, for packed sequences. A sequence's final state is that of its own last step. */
data class PackedRNNOutput(
    val output: everygrad.nn.utils.rnn.PackedSequence,
    val state: Tensor,
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("output" to output, "state" to state)
    internal companion object {
        fun from(map: Map<*, *>): PackedRNNOutput = PackedRNNOutput(everygrad.nn.utils.rnn.PackedSequence.from(map["output"] as Map<*, *>), map["state"] as Tensor)
    }
}

/** `output` is the last layer's hidden state at every time step. `state` is every layer's final hidden and cell state. */
data class LSTMOutput(
    val output: Tensor,
    val state: List<Tensor>,
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("output" to output, "state" to state)
    internal companion object {
        fun from(map: Map<*, *>): LSTMOutput = LSTMOutput(map["output"] as Tensor, map["state"].asList { it as Tensor })
    }
}

/** As LSTMOutput, for packed sequences. */
data class PackedLSTMOutput(
    val output: everygrad.nn.utils.rnn.PackedSequence,
    val state: List<Tensor>,
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("output" to output, "state" to state)
    internal companion object {
        fun from(map: Map<*, *>): PackedLSTMOutput = PackedLSTMOutput(everygrad.nn.utils.rnn.PackedSequence.from(map["output"] as Map<*, *>), map["state"].asList { it as Tensor })
    }
}

data class AttentionOutput(
    val attnOutput: Tensor,
    /** Present only if `needWeights` is true. */
    val attnOutputWeights: Tensor?,
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("attnOutput" to attnOutput, "attnOutputWeights" to attnOutputWeights)
    internal companion object {
        fun from(map: Map<*, *>): AttentionOutput = AttentionOutput(map["attnOutput"] as Tensor, map["attnOutputWeights"]?.let { it as Tensor })
    }
}

data class LoRAOptions(
    /** The rank of each update. */
    val r: Int = 8,
    /** An update is scaled by `lora_alpha / r`. */
    val loraAlpha: Double = 8.0,
    val loraDropout: Double = 0.0,
    /** The Linear layers to adapt, by the ends of their names. With none: those named "c_attn" if any, and otherwise all. A name that no Linear layer has may be that of Conv2d layers, which are also the default in a ResNet. */
    val targetModules: List<String> = emptyList(),
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("r" to r, "loraAlpha" to loraAlpha, "loraDropout" to loraDropout, "targetModules" to targetModules)
    internal companion object {
        fun from(map: Map<*, *>): LoRAOptions = LoRAOptions(map["r"].asInt(), map["loraAlpha"] as Double, map["loraDropout"] as Double, map["targetModules"].asList { it as String })
    }
}

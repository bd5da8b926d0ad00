// Generated from the public headers by `npm run generate`. Do not edit.
package everygrad.models

import everygrad.*


/** Linear layers with ReLU between them, over inputs [N, ...], which it flattens. Keys begin "layers.0". */
class MLP internal constructor(handle: Handle) : everygrad.nn.Module(handle) {
    /** `hiddenFeatures`: The width of each hidden layer. */
    constructor(inFeatures: Int = 784, hiddenFeatures: Ints? = null, numClasses: Int = 10) : this(callNative("models.MLP", inFeatures, hiddenFeatures ?: Absent, numClasses) as Handle)
    fun forward(input: Tensor): Tensor = callNative("models.MLP.forward", this, input) as Tensor
    val layers: List<everygrad.nn.Linear> get() = everygrad.nn.Module(child("layers") as Handle).childHandles().values.map { everygrad.nn.Linear(it as Handle) }
}

/** Two 3x3 convolutions, of 32 and 64 channels, each with ReLU and a 2x2 max pool; then a hidden layer of 128. */
class CNN internal constructor(handle: Handle) : everygrad.nn.Module(handle) {
    /** `imageSize`: The images' height and width. */
    constructor(inChannels: Int = 1, imageSize: Ints = 28, numClasses: Int = 10) : this(callNative("models.CNN", inChannels, imageSize, numClasses) as Handle)
    fun forward(input: Tensor): Tensor = callNative("models.CNN.forward", this, input) as Tensor
    val conv1: everygrad.nn.Conv2d get() = everygrad.nn.Conv2d(child("conv1") as Handle)
    val conv2: everygrad.nn.Conv2d get() = everygrad.nn.Conv2d(child("conv2") as Handle)
    val fc1: everygrad.nn.Linear get() = everygrad.nn.Linear(child("fc1") as Handle)
    val fc2: everygrad.nn.Linear get() = everygrad.nn.Linear(child("fc2") as Handle)
}

/** ResNet-18, with the state-dict keys of torchvision and timm. */
class ResNet18 internal constructor(handle: Handle) : everygrad.nn.Module(handle) {
    /** `smallImages`: Starts with one 3x3 convolution, as suits 32x32 images, and not with the 7x7 one and the pool that shrink by four. `width`: The channels of the first stage; each later stage doubles them. Halving this takes about a quarter of the work. */
    constructor(numClasses: Int = 1000, inChannels: Int = 3, smallImages: Boolean = false, width: Int = 64) : this(callNative("models.ResNet18", numClasses, inChannels, smallImages, width) as Handle)
    fun forward(input: Tensor): Tensor = callNative("models.ResNet18.forward", this, input) as Tensor
    val conv1: everygrad.nn.Conv2d get() = everygrad.nn.Conv2d(child("conv1") as Handle)
    val bn1: everygrad.nn.BatchNorm2d get() = everygrad.nn.BatchNorm2d(child("bn1") as Handle)
    val layer1: everygrad.nn.BuiltInLayer get() = everygrad.nn.BuiltInLayer(child("layer1") as Handle)
    val layer2: everygrad.nn.BuiltInLayer get() = everygrad.nn.BuiltInLayer(child("layer2") as Handle)
    val layer3: everygrad.nn.BuiltInLayer get() = everygrad.nn.BuiltInLayer(child("layer3") as Handle)
    val layer4: everygrad.nn.BuiltInLayer get() = everygrad.nn.BuiltInLayer(child("layer4") as Handle)
    val fc: everygrad.nn.Linear get() = everygrad.nn.Linear(child("fc") as Handle)
}

/** A decoder-only transformer, with the state-dict keys and initialisation of nanoGPT. */
class GPT internal constructor(handle: Handle) : everygrad.nn.Module(handle) {
    /** `blockSize`: The most tokens that the model can see at once. `bias`: Whether the blocks' linear layers, and the norms, have biases. `tieWeights`: Whether the output layer's weight is the token embedding. `lmHeadBias`: Whether the output layer has a bias. `approximate`: The form of GELU: "none", or "tanh" as in GPT-2. `attnPdrop`: The dropout of the attention weights. With none: `dropout`. `embdPdrop`: The dropout of the embeddings. With none: `dropout`. */
    constructor(blockSize: Int = 1024, vocabSize: Int = 50257, nLayer: Int = 12, nHead: Int = 12, nEmbd: Int = 768, dropout: Number = 0, bias: Boolean = true, tieWeights: Boolean = true, lmHeadBias: Boolean = false, approximate: String = "none", attnPdrop: Number? = null, embdPdrop: Number? = null) : this(callNative("models.GPT", blockSize, vocabSize, nLayer, nHead, nEmbd, dropout, bias, tieWeights, lmHeadBias, approximate, attnPdrop ?: Absent, embdPdrop ?: Absent) as Handle)
    /** The logits [N, T, vocab_size] of the token that follows each of `input` [N, T]. */
    fun forward(input: Tensor): Tensor = callNative("models.GPT.forward", this, input) as Tensor
    /** Each row of `input` [N, T], followed by sampled tokens. Call `eval` first. The model must outlive the future. `temperature`: Divides the logits; 0 always takes the likeliest token. `topK`: Samples among only this many of the likeliest tokens. `topP`: Samples among only the fewest of the likeliest tokens whose probabilities add up to this. `eosTokenId`: A row that has generated this token only repeats it. Generation ends once every row has. `onTokens`: Is called at each step with the new token of every row. Generation ends if it returns false. */
    fun generate(input: Tensor, maxNewTokens: Int, temperature: Number = 1, topK: Int? = null, topP: Number = 1, eosTokenId: Int? = null, onTokens: ((List<Int>) -> Boolean)? = null): Tensor = callNative("models.GPT.generate", this, input, maxNewTokens, temperature, topK ?: Absent, topP, eosTokenId ?: Absent, onTokens?.let { f -> Callback { a -> f(a[0].asList { it.asInt() }) } } ?: Absent) as Tensor
}

// Generated from the public headers by `npm run generate`. Do not edit.
package everygrad.pretrained

import everygrad.*

/** A ResNet-18 of timm, such as "timm/resnet18.a1_in1k". With `numClasses`, it gets a new last layer of that size. */
fun resnet18(folder: everygrad.io.Folder, numClasses: Int? = null, dtype: DType? = null): everygrad.models.ResNet18 = everygrad.models.ResNet18(callNative("pretrained.resnet18", folder, numClasses ?: Absent, dtype ?: Absent) as Handle)
/** A GPT-2, such as "distilbert/distilgpt2". A `dropout` replaces all three rates that it was trained with. */
fun gpt2(folder: everygrad.io.Folder, dropout: Number? = null, dtype: DType? = null): everygrad.models.GPT = everygrad.models.GPT(callNative("pretrained.gpt2", folder, dropout ?: Absent, dtype ?: Absent) as Handle)
/** A GPT-2's tokenizer, from tokenizer.json, or else from vocab.json and merges.txt. It has the model's `eosTokenId`. */
fun tokenizer(folder: everygrad.io.Folder): everygrad.io.Tokenizer = everygrad.io.Tokenizer(callNative("pretrained.tokenizer", folder) as Handle)

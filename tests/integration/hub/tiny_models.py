"""transformers' and PEFT's side of tiny_models.test.ts: `make FOLDER` and then `check FOLDER`."""

import json
import math
import sys
from pathlib import Path

import peft
import safetensors.torch
import torch
import transformers

import tokenizers

FIXTURES = Path(__file__).parents[2] / "fixtures/hub"
CONTEXT = 64
# llama.cpp has no window for some families, and takes Gemma's scale from the head size.
FOR_LLAMA_CPP: dict[str, dict[str, object]] = {
    "Mistral": {"sliding_window": None},
    "Qwen2": {"use_sliding_window": False},
    "Gemma3": {"query_pre_attn_scalar": 8},
}
TOKENIZERS = {
    "Llama": ["llama3", "llama2"],
    "Mistral": ["mistral"],
    "Qwen": ["qwen"],
    "Gemma3": ["gemma"],
    "GPT2": ["roberta"],
}
transformers.logging.disable_progress_bar()
command, folder = sys.argv[1], Path(sys.argv[2])


def tokenizer_for(class_name: str, index: int) -> transformers.PreTrainedTokenizerFast:
    kinds = next(kinds for stem, kinds in TOKENIZERS.items() if class_name.startswith(stem))
    records = map(json.loads, (FIXTURES / "tokenizers_of_each_kind.jsonl").read_text().splitlines())
    file = next(own for own in records if own["name"] == kinds[index % len(kinds)])["files"]["tokenizer.json"]
    if class_name.startswith("GPT2"):
        file["post_processor"] = None
    stages = tokenizers.Tokenizer.from_str(json.dumps(file))
    return transformers.PreTrainedTokenizerFast(
        tokenizer_object=stages, bos_token="<s>", eos_token="</s>", unk_token="<unk>"
    )


def make() -> object:
    """Saves a model for each fixture's configuration, and an input. A language model also gets a tokenizer."""
    torch.manual_seed(0)
    made = []
    for file in sorted((FIXTURES / "architectures").glob("*.json")):
        for index, case in enumerate(json.loads(file.read_text())):
            kind, config, place = getattr(transformers, case["class"]), case["config"], folder / f"{file.stem}{index}"
            writes = case["class"].endswith(("ForCausalLM", "LMHeadModel"))
            if writes:
                config |= {"vocab_size": 400} | FOR_LLAMA_CPP.get(case["class"].removesuffix("ForCausalLM"), {})
                tokenizer_for(case["class"], index).save_pretrained(place)
            model = kind(kind.config_class(**config))
            for parameter in model.parameters():
                parameter.data += torch.randn_like(parameter) * 0.3
            model.save_pretrained(place)
            inputs = {"input": torch.randint(5, 30, (2, 9))}
            if "image_size" in case:
                inputs = {"input": torch.randn(2, 3, *case["image_size"])}
            if file.stem == "whisper":
                inputs = {"input": torch.randn(2, 10, 100), "decoder_input_ids": inputs["input"]}
            safetensors.torch.save_file(inputs, place / "inputs.safetensors")
            made.append({"name": place.name, "writes": writes})
    return made


def perplexity(model: transformers.PreTrainedModel, place: Path) -> float:
    """As llama-perplexity measures it: on the second half of each of two windows, which begin as the text does."""
    tokenizer = transformers.AutoTokenizer.from_pretrained(place)
    windows = torch.tensor(tokenizer.encode((folder / "text").read_text())[: 2 * CONTEXT]).view(2, CONTEXT)
    if windows[0, 0] == tokenizer.bos_token_id:
        windows[:, 0] = tokenizer.bos_token_id
    labels = windows.clone()
    labels[:, : CONTEXT // 2 + 1] = -100
    return math.exp(model(windows, labels=labels).loss.item())


def check() -> object:
    """Compares everygrad's output with those of the model and the adapter that it saved."""
    results: dict[str, dict[str, object]] = {}
    for place in sorted(path.parent for path in folder.glob("*/inputs.safetensors")):
        kind = getattr(transformers, json.loads((place / "config.json").read_text())["architectures"][0])
        inputs = safetensors.torch.load_file(place / "inputs.safetensors")
        first, ours = inputs.pop("input"), safetensors.torch.load_file(place / "output.safetensors")["output"]
        merged, report = kind.from_pretrained(place / "merged", output_loading_info=True)
        adapted = peft.PeftModel.from_pretrained(kind.from_pretrained(place), place / "adapter")
        errors = [((model(first, **inputs)[0] - ours).norm() / ours.norm()).item() for model in (merged, adapted)]
        results[place.name] = {"errors": errors, "problems": [str(key) for keys in report.values() for key in keys]}
        if (place / "tokenizer.json").exists():
            results[place.name]["perplexity"] = perplexity(merged, place / "merged")
    return results


print(json.dumps({"make": make, "check": check}[command]()))
